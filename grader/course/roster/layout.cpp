#include "course/roster/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/worksheet.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_title_rows = 30;

struct HeaderGuess {
    char separator = ',';
    std::size_t row = 0;
    std::size_t score = 0;
};

/// Scores the row at `index` as a header, by how many kinds of column it names.
std::size_t header_score(std::span<const SheetRow> rows, std::size_t index) {
    constexpr std::size_t certain = 100;
    const SheetRow& header = rows[index];
    if (worksheet_columns(header, rows.subspan(index + 1))) return certain;
    std::set<Heading> found;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        const Heading heading = heading_of(header[column]);
        if (heading >= Heading::submitted) continue;
        // In a column of roles, "Student" is a value and not a heading.
        const auto same = [&](const SheetRow& row) { return row[column] == header[column]; };
        if (heading != Heading::student || std::ranges::count_if(rows, same) < 2) found.insert(heading);
    }
    // A lone "Student" may also be a title, so any other header beats it. Beside a number, the word is a
    // person's role.
    if (found == std::set{Heading::student})
        return std::ranges::any_of(header.cells, is_decimal_number) ? 0 : 1;
    return 2 * found.size();
}

HeaderGuess guess_header(std::string_view text, std::string_view separators) {
    HeaderGuess best{.separator = separators.front()};
    for (const char separator : separators) {
        const std::vector<SheetRow> rows = parse_sheet(text, separator, 2 * max_title_rows).rows;
        for (std::size_t row = 0; row < std::min(rows.size(), max_title_rows + 1); ++row) {
            const std::size_t score = header_score(rows, row);
            // Where the separator is a semicolon, a lone column of "Doe, Jane" is saved without quotes.
            const bool is_lone_name = separator == ';' && row == best.row && rows[row].cells.size() == 1 &&
                                      heading_of(rows[row][0]) >= Heading::student;
            if (score > best.score || (score == best.score && score > 0 && is_lone_name))
                best = {separator, row, score};
        }
    }
    return best;
}

/// Any roster could have the headings "Student" and "ID", so these alone do not prove that a file is Canvas's
/// export.
bool is_canvas_export(const RosterLayout& layout) {
    const auto has = [&](std::string_view key) {
        return column_with_key(layout.header.cells, key).has_value();
    };
    return has("id") && (has("student") || has("lastname")) &&
           (has("sisuserid") || has("sisloginid") || std::ranges::any_of(layout.rows, is_points_possible));
}

using ColumnsByHeading = std::map<Heading, std::vector<std::size_t>>;

/// Groups the columns by heading. Empty columns are left out, because platforms export "ID number" even if
/// nobody has such a number.
ColumnsByHeading filled_columns(const RosterLayout& layout) {
    ColumnsByHeading found;
    for (std::size_t column = 0; column < layout.header.cells.size(); ++column) {
        const Heading heading = heading_of(layout.header[column]);
        const auto is_filled = [&](const SheetRow& row) { return !row[column].empty(); };
        if (heading != Heading::unknown && std::ranges::any_of(layout.rows, is_filled))
            found[heading].push_back(column);
    }
    return found;
}

Column first_column(const ColumnsByHeading& found, Heading heading) {
    return found.contains(heading) ? Column(found.at(heading).front()) : std::nullopt;
}

void choose_name_columns(ColumnsByHeading& found, RosterColumns& columns) {
    columns.given_name = first_column(found, Heading::given_name);
    columns.surname = first_column(found, Heading::surname);
    columns.name = first_column(found, Heading::full_name);
    if (const Column name = first_column(found, Heading::name); name && !columns.name) {
        const bool is_whole = columns.given_name.has_value() == columns.surname.has_value();
        (is_whole ? columns.name : columns.surname ? columns.given_name : columns.surname) = name;
    }
    if (const Column student = first_column(found, Heading::student)) {
        if (columns.name || (columns.given_name && columns.surname)) {
            found[Heading::alias].push_back(*student);
        } else {
            columns.name = student;
        }
    }
}

void require_one_id(const RosterLayout& layout, const std::vector<std::size_t>& ids,
                    const std::string& path) {
    for (const std::size_t other : ids) {
        const auto agrees = [&](const SheetRow& row) {
            return cell_value(row[ids[0]]) == cell_value(row[other]);
        };
        if (std::ranges::all_of(layout.rows, agrees)) continue;
        throw InputError({{Severity::error, path, layout.header.line,
                           fmt::format("both {} (column {}) and {} (column {}) could be the id",
                                       in_quotes(layout.header[ids[0]]), ids[0] + 1,
                                       in_quotes(layout.header[other]), other + 1),
                           R"(rename one of them to "alias")"}});
    }
}

RosterColumns columns_by_heading(const RosterLayout& layout, const std::string& path) {
    ColumnsByHeading found = filled_columns(layout);
    RosterColumns columns;
    choose_name_columns(found, columns);
    columns.submitted = first_column(found, Heading::submitted);
    columns.group = first_column(found, Heading::group);
    if (layout.platform == Platform::canvas) {
        columns.id = column_with_key(layout.header.cells, "id");
    } else if (found.contains(Heading::id)) {
        require_one_id(layout, found[Heading::id], path);
    }
    const bool has_names = columns.name || columns.given_name || columns.surname;
    for (const auto& [heading, list] : found) {
        if (heading > Heading::alias) break;
        for (const std::size_t column : list) {
            // Not everyone has an e-mail address or an account. So if there are names, such a column is the
            // id only if it has no empty cells.
            const auto has_gap = [&](const SheetRow& row) { return row[column].empty(); };
            const bool can_be_id =
                heading <= Heading::login || !has_names || std::ranges::none_of(layout.rows, has_gap);
            if (!columns.id && can_be_id) columns.id = column;
            if (column != columns.id) columns.aliases.push_back(column);
        }
    }
    return columns;
}

}  // namespace

std::string take_separators(std::string& text) {
    const std::size_t end = text.find('\n');
    const std::string first = ascii_lower(replace_all(text.substr(0, end), "\"", ""));
    if (!first.starts_with("sep=") || first.size() < 5) return ",;\t|";
    text.erase(0, end);
    return first.substr(4, 1);
}

bool is_points_possible(const SheetRow& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) {
        return contains(ascii_lower(cell), "possible") && heading_key(cell) == "pointspossible";
    });
}

RosterLayout find_roster_layout(std::string text, const std::string& path) {
    const std::string separators = take_separators(text);
    const HeaderGuess guess = guess_header(text, separators);
    Sheet sheet = parse_sheet(text, guess.separator, max_roster_rows);
    const auto refusal = [&](int line, std::string message, std::string hint) {
        return InputError({{Severity::error, path, line, std::move(message), std::move(hint)}});
    };
    if (sheet.unclosed_quote != 0) {
        throw refusal(sheet.unclosed_quote, "a quote opens in this row and is not closed",
                      R"(close it, and write a quote within a cell as "")");
    }
    if (sheet.overlong_row != 0) {
        throw refusal(sheet.overlong_row,
                      fmt::format("this row has more than {} columns", max_roster_columns),
                      "keep only the columns that say who is who");
    }
    // Each person's row is stored as wide as the header, so the limit applies to that width times the number
    // of rows.
    const std::size_t width = guess.row < sheet.rows.size() ? sheet.rows[guess.row].cells.size() : 0;
    if (sheet.has_too_many_cells || width * sheet.rows.size() > max_roster_cells) {
        throw refusal(0, fmt::format("the roster has more than {} cells", max_roster_cells),
                      "keep only the columns that say who is who");
    }
    if (sheet.rows.empty())
        throw refusal(0, "the roster is empty", R"(start it with a header such as "id,name")");
    if (sheet.rows.size() > max_roster_rows)
        throw refusal(0, fmt::format("the roster has more than {} rows", max_roster_rows), "split the class");
    if (guess.score == 0) {
        throw refusal(sheet.rows[0].line,
                      "there is no header that names an id or a name; the first row is " +
                          in_quotes(join(sheet.rows[0].cells, ",")),
                      R"(put a row such as "id,name,email" above the people)");
    }
    RosterLayout layout;
    const auto header = std::make_move_iterator(sheet.rows.begin()) + static_cast<std::ptrdiff_t>(guess.row);
    layout.above_header.assign(std::make_move_iterator(sheet.rows.begin()), header);
    layout.header = *header;
    layout.rows.assign(header + 1, std::make_move_iterator(sheet.rows.end()));
    // Lists that were pasted together repeat their header.
    std::erase_if(layout.rows, [&](const SheetRow& row) { return row.cells == layout.header.cells; });
    if (auto columns = worksheet_columns(layout.header, layout.rows)) {
        layout.platform = Platform::moodle;
        layout.columns = std::move(*columns);
        layout.columns.due_date = due_date_column(layout.header, layout.rows, layout.columns, path);
    } else {
        if (is_canvas_export(layout)) layout.platform = Platform::canvas;
        layout.columns = columns_by_heading(layout, path);
    }
    return layout;
}

}  // namespace grader::course
