#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/marks/marks.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/layout.hpp"

namespace grader::course {
namespace {

constexpr std::array mark_headings = {"student", "item", "points", "comment"};

struct MarksLayout {
    char separator = ',';
    /// This is the index of the header among the sheet's rows.
    std::size_t header = 0;
    /// These are the columns of `mark_headings`.
    std::array<std::size_t, mark_headings.size()> columns{};
    Column name{};
};

/// Returns the columns that have this heading, in the singular or the plural.
std::vector<std::size_t> columns_called(const SheetRow& row, const std::string& heading) {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string key = heading_key(row[column]);
        if (key == heading || key == heading + "s" || key + "s" == heading) found.push_back(column);
    }
    return found;
}

MarksLayout layout_of_header(const SheetRow& header, MarksLayout layout, const fs::path& path) {
    for (std::size_t index = 0; index < mark_headings.size(); ++index) {
        const std::vector<std::size_t> found = columns_called(header, mark_headings.at(index));
        if (found.size() != 1)
            throw InputError({{Severity::error, path, header.line,
                               fmt::format("the header has {} column \"{}\"",
                                           found.empty() ? "no" : "more than one", mark_headings.at(index)),
                               "name one column each student, item, points and comment"}});
        layout.columns.at(index) = found.front();
    }
    layout.name = column_with_key(header.cells, "name");
    return layout;
}

/// The header is the row with the most of the four headings, under any of the separators.
MarksLayout find_marks_layout(std::string_view text, std::string_view separators, const fs::path& path) {
    MarksLayout best;
    SheetRow header;
    std::ptrdiff_t most = 1;
    for (const char separator : separators) {
        const std::vector<SheetRow> rows = parse_sheet(text, separator, max_roster_rows).rows;
        for (std::size_t index = 0; index < rows.size() && most < std::ssize(mark_headings); ++index) {
            const auto count = std::ranges::count_if(mark_headings, [&](const char* heading) {
                return !columns_called(rows[index], heading).empty();
            });
            if (count <= most) continue;
            most = count;
            best = {separator, index};
            header = rows[index];
        }
    }
    if (header.cells.empty())
        throw InputError(path, "there is no header", R"(put the row "student,item,points,comment" on top)");
    return layout_of_header(header, best, path);
}

/// Returns whether the only separator of a number like "1,250" could group thousands.
bool may_group_thousands(std::string_view number, char separator) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    const std::size_t at = number.find(separator);
    return at >= 1 && at <= 3 && number.size() == at + 4 && !number.starts_with('0');
}

class MarksReader {
public:
    MarksReader(const Assignment& assignment, const MarksLayout& layout, const SheetRow& header,
                Diagnostics& diagnostics)
        : path_(assignment.marks_file), layout_(layout), header_(header), diagnostics_(diagnostics) {
        for (const Task& task : assignment.tasks) items_.push_back(task.id);
        for (const RubricItem& item : assignment.rubric) items_.push_back(item.id);
    }

    /// Returns nothing for a row without points and comment, and for a repeated header.
    std::optional<MarkRow> read(const SheetRow& row) const {
        if (row.cells == header_.cells) return std::nullopt;
        const auto [student, item, points, comment] = layout_.columns;
        if (row.line < header_.line) {
            if (row[student].empty() || (row[points].empty() && row[comment].empty())) return std::nullopt;
            fail(row, "this row is above the header", "move it below the header, or remove it");
        }
        if (row.cells.size() > header_.cells.size())
            fail(row,
                 fmt::format("this row has {} cells, and the header has {}", row.cells.size(),
                             header_.cells.size()),
                 "put quotes around a cell that holds the separator, and write 7.5 with a point");
        Mark mark{"", points_in(row, row[points]), comment_in(row, row[comment]), row.line};
        if (!mark.points && mark.comment.empty()) return std::nullopt;
        if (mark.points && layout_.separator == ',' && comment == points + 1 && !mark.comment.empty() &&
            std::ranges::all_of(mark.comment, is_digit))
            fail(row,
                 in_quotes(row[points] + "," + row[comment]) + " may be one number, or points and a comment",
                 "write 7.5 with a point, or put words into the comment");
        mark.item = item_in(row, row[item]);
        if (cell_value(row[student]).empty())
            fail(row, "this mark is for nobody", "fill in the student in every row");
        return MarkRow{cell_value(row[student]), layout_.name ? cell_value(row[*layout_.name]) : "", mark};
    }

private:
    [[noreturn]] void fail(const SheetRow& row, std::string message, std::string hint) const {
        throw InputError({{Severity::error, path_, row.line, std::move(message), std::move(hint)}});
    }

    std::optional<Rational> points_in(const SheetRow& row, const std::string& cell) const {
        // Folding turns full-width digits into ASCII.
        std::string text = folded(cell_value(cell));
        for (const char* minus : {"\u2212", "\u2013", "- "}) text = replace_all(text, minus, "-");
        if (text.empty() || text == "-") return std::nullopt;
        // Spreadsheets save semicolons in the countries that group thousands with a point.
        if (may_group_thousands(text, ',') || (layout_.separator == ';' && may_group_thousands(text, '.')))
            fail(row, in_quotes(cell) + " may have three decimals, or be in thousands",
                 "write it like 1.25 or 1250");
        const std::optional<Rational> points = Rational::parse(replace_all(text, ",", "."));
        if (!points || points->abs() > max_points)
            fail(row, fmt::format("the points {} are not a number up to {}", in_quotes(cell), max_points),
                 "write them like 7.5 or -2, and leave them empty for a comment alone");
        return points->rounded(point_decimals);
    }

    std::string comment_in(const SheetRow& row, const std::string& cell) const {
        if (cell == "#NAME?" || cell == "#ERROR!")
            fail(row, "the spreadsheet took this comment for a formula, and saved " + in_quotes(cell),
                 "type it again with an apostrophe in front");
        Words lines;
        for (const std::string_view line : split_lines(cell)) lines.push_back(cell_value(line));
        return std::string(trim(join(lines, "\n")));
    }

    /// Returns the item in the assignment's spelling, if the assignment has it.
    std::string item_in(const SheetRow& row, const std::string& cell) const {
        std::string item = cell_value(cell);
        const std::string without_stop = item.substr(0, item.find_last_not_of(".:") + 1);
        for (const std::string& form : {item, without_stop}) {
            if (const auto known = std::ranges::find(items_, folded(form), folded); known != items_.end())
                return *known;
        }
        if (folded(item) == "total")
            fail(row, "a mark adds points, and cannot set the total",
                 "leave the item empty to add to the total, or set the total with an override");
        if (const std::string near = item.empty() ? "" : near_match(item, items_); !near.empty())
            diagnostics_.warning(path_, row.line, in_quotes(item) + " counts as an item of its own",
                                 "did you mean " + in_quotes(near) + "?");
        return item;
    }

    const fs::path& path_;
    const MarksLayout& layout_;
    const SheetRow& header_;
    Diagnostics& diagnostics_;
    Words items_;
};

/// Warns of files like "Marks.csv" and "marks.xlsx", whose marks would otherwise be missed in silence.
void warn_of_unread_marks(const fs::path& wanted, Diagnostics& warnings) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(wanted.parent_path() / ".", error)) {
        const fs::path& path = entry.path();
        const fs::path name = ascii_lower(path.filename().native());
        if (name.native().starts_with("marks") && name != blank_marks_name &&
            contains(" .csv .tsv .txt .xls .xlsx .ods .numbers ", " " + name.extension().native() + " "))
            warnings.warning(path.lexically_normal(), 0, "is not read",
                             "if it holds this assignment's marks, save it as " + wanted.string());
    }
}

}  // namespace

std::vector<MarkRow> read_marks(const Assignment& assignment, Diagnostics& diagnostics) {
    const fs::path& path = assignment.marks_file;
    if (path.empty()) return {};
    if (std::error_code error; !fs::exists(fs::symlink_status(path, error))) {
        warn_of_unread_marks(path, diagnostics);
        return {};
    }
    std::string text = read_sheet_text(path, diagnostics).text;
    if (trim(text).empty()) return {};
    const std::string separators = take_separators(text);
    const MarksLayout layout = find_marks_layout(text, separators, path);
    const Sheet sheet = parse_sheet(text, layout.separator, max_roster_rows);
    if (sheet.unclosed_quote != 0)
        throw InputError(
            {{Severity::error, path, sheet.unclosed_quote, "a quote opens in this row and is not closed",
              R"(close it, and write a quote within a cell as "")"}});
    if (sheet.overlong_row != 0 || sheet.has_too_many_cells || sheet.rows.size() > max_roster_rows)
        throw InputError(path, "has too many rows or columns",
                         fmt::format("keep the four columns, and at most {} rows", max_roster_rows));
    const MarksReader reader(assignment, layout, sheet.rows.at(layout.header), diagnostics);
    std::vector<MarkRow> rows;
    for (const SheetRow& row : sheet.rows) {
        diagnostics.attempt([&] {
            if (std::optional<MarkRow> read = reader.read(row)) rows.push_back(std::move(*read));
        });
    }
    return rows;
}

}  // namespace grader::course
