#include "course/roster/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/layout.hpp"
#include "course/roster/worksheet.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_roster_errors = 20;
constexpr std::size_t max_identifier_size = 1000;

std::string value_in(const SheetRow& row, Column column) {
    const std::string value = column ? cell_value(row[*column]) : "";
    return value == "-" ? "" : value;
}

/// Reads an id, and removes a trailing ".0", because data tools write the whole number 42 as "42.0".
std::string identifier_in(const SheetRow& row, Column column) {
    std::string value = value_in(row, column);
    if (value.size() > 2 && value.ends_with(".0") && std::all_of(value.begin(), value.end() - 2, is_digit))
        value.resize(value.size() - 2);
    return value;
}

/// Returns whether a spreadsheet has turned an id into a number like 1.23E+11. "12e34" may be a real id.
bool is_rounded_number(const std::string& id) {
    return contains(ascii_lower(id), "e+") && is_decimal_number(replace_all(id, ",", "."));
}

std::string name_in(const SheetRow& row, const RosterColumns& columns) {
    std::string whole = value_in(row, columns.name);
    if (!whole.empty()) return whole;
    return std::string(trim(value_in(row, columns.given_name) + " " + value_in(row, columns.surname)));
}

class RosterReader {
public:
    RosterReader(const std::filesystem::path& path, const SheetText& sheet, Diagnostics& warnings)
        : layout_(find_roster_layout(sheet.text, path)),
          columns_(layout_.columns),
          roster_{path, layout_.platform, {}, layout_.header.cells, columns_},
          warnings_(warnings) {
        roster_.code_page = sheet.code_page;
    }

    Roster read() {
        for (const SheetRow& row : layout_.above_header) {
            if (row.cells.size() >= roster_.header.size())
                warn(row, in_quotes(join(row.cells, ",")) + " is above the header, and is not read",
                     "if it is a person, move it below");
        }
        for (const SheetRow& row : layout_.rows) {
            if (errors_.all().size() < max_roster_errors) errors_.attempt([&] { read_row(row); });
        }
        errors_.throw_if_errors();
        if (roster_.people.empty())
            fail(layout_.header, "nobody is listed below the header", "add a row for each person");
        if (roster_.platform == Platform::none && resembles_worksheet(roster_)) {
            warn(layout_.header,
                 "this looks like Moodle's worksheet with its columns changed, and is read as a plain list",
                 "use the worksheet as it was downloaded");
        }
        return std::move(roster_);
    }

private:
    [[noreturn]] void fail(const SheetRow& row, std::string message, std::string hint) const {
        throw InputError({{Severity::error, roster_.path, row.line, std::move(message), std::move(hint)}});
    }

    void warn(const SheetRow& row, std::string message, std::string hint) {
        warnings_.warning(roster_.path, row.line, std::move(message), std::move(hint));
    }

    void read_row(const SheetRow& row) {
        if (row.cells.size() > roster_.header.size()) {
            fail(row,
                 fmt::format("this row has {} cells, and the header has {}", row.cells.size(),
                             roster_.header.size()),
                 "put quotes around a cell that holds the separator, or give each column a heading");
        }
        Person person{identifier_in(row, columns_.id),
                      name_in(row, columns_),
                      aliases_in(row),
                      value_in(row, columns_.submitted),
                      row.line,
                      row.cells};
        person.cells.resize(roster_.header.size());
        person.extension = extension_in_status(row, columns_);
        if (person.extension.empty()) person.extension = value_in(row, columns_.due_date);
        if (roster_.platform == Platform::canvas && is_canvas_extra(row, person)) {
            if (is_points_possible(row)) roster_.points_possible = person.cells;
        } else if (plain_words(person.id + person.name).empty() && person.aliases.empty()) {
            warn(row, in_quotes(join(row.cells, ",")) + " has no id and no name, and is not read",
                 "if it is a person, fill them in");
        } else {
            check_cells(row);
            person.id = checked_id(row, person);
            roster_.people.push_back(std::move(person));
        }
    }

    std::vector<std::string> aliases_in(const SheetRow& row) {
        std::vector<std::string> aliases;
        for (const std::size_t column : columns_.aliases) {
            std::string alias = identifier_in(row, column);
            if (is_rounded_number(alias)) {
                warn(row,
                     fmt::format("a spreadsheet has rounded {} to {}, so it is not used",
                                 in_quotes(roster_.header[column]), alias),
                     "export the roster again, and do not save it from a spreadsheet");
            } else if (!alias.empty()) {
                aliases.push_back(std::move(alias));
            }
        }
        return aliases;
    }

    /// Returns whether a row of Canvas's export is not a real student: it has the points or the posting
    /// policies, or is the test student that teachers try a course with.
    bool is_canvas_extra(const SheetRow& row, const Person& person) const {
        if (person.id.empty())
            return person.aliases.empty() && (person.name.empty() || is_points_possible(row));
        const std::string name = heading_key(person.name);
        return (name == "studenttest" || name == "teststudent") &&
               value_in(row, column_with_key(roster_.header, "sisuserid")).empty();
    }

    void check_cells(const SheetRow& row) const {
        std::vector<Column> used{columns_.id, columns_.name, columns_.given_name, columns_.surname};
        used.insert(used.end(), columns_.aliases.begin(), columns_.aliases.end());
        for (const Column column : used) {
            if (!column) continue;
            const std::string_view cell = trim(row[*column]);
            // Two stray quotes turn the rows between them into one cell.
            const bool holds_rows = contains(cell, "\n") &&
                                    (roster_.header.size() == 1 ||
                                     cell.find_first_of(",;\t|", cell.find('\n')) != std::string_view::npos);
            if (holds_rows)
                fail(row, in_quotes(cell) + " runs over several lines",
                     "look for a quote that is not closed");
            if (cell.size() > max_identifier_size) {
                fail(row, fmt::format("{} is longer than {} bytes", in_quotes(cell), max_identifier_size),
                     "check that the header names the right columns");
            }
        }
    }

    std::string checked_id(const SheetRow& row, const Person& person) {
        std::string id = columns_.id ? person.id : person.name;
        if (id.empty()) {
            const std::string& who = person.name.empty() ? person.aliases.front() : person.name;
            fail(row, in_quotes(who) + (columns_.id ? " has no id" : " has no name"),
                 "fill it in, or remove the row");
        }
        if (is_rounded_number(id)) {
            fail(row, fmt::format("a spreadsheet has rounded the id to {}, and its digits are lost", id),
                 "export the roster again, or format the column as text and enter the ids anew");
        }
        if (roster_.platform == Platform::moodle) id = participant_number(id);
        if (id.empty()) {
            fail(row, in_quotes(person.id) + R"( is not like Moodle's "Participant 123")",
                 "download the worksheet again");
        }
        const auto [first, is_new] = line_of_id_.emplace(folded(id), row.line);
        if (!is_new) {
            fail(row,
                 fmt::format("the {} {} is also on line {}", columns_.id ? "id" : "name", in_quotes(id),
                             first->second),
                 columns_.id ? "remove one row, or correct its id"
                             : R"(remove one row, or add a column "id")");
        }
        return id;
    }

    RosterLayout layout_;
    const RosterColumns& columns_;
    Roster roster_;
    Diagnostics& warnings_;
    Diagnostics errors_;
    std::unordered_map<std::string, int> line_of_id_;
};

}  // namespace

Roster read_roster(const std::filesystem::path& path, Diagnostics& warnings) {
    return RosterReader(path, read_sheet_text(path, warnings), warnings).read();
}

}  // namespace grader::course
