#include "course/roster/worksheet.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/written_time.hpp"
#include "course/roster/headings.hpp"

namespace grader::course {
namespace {

using SheetRows = std::span<const SheetRow>;

/// Returns whether more than half of a column's cells satisfy `test`. A damaged row then gets its own error,
/// and does not hide that the file is a worksheet.
template <class Test>
bool most_cells_pass(SheetRows rows, std::size_t column, Test test) {
    const auto count = std::ranges::count_if(rows, [&](const SheetRow& row) { return test(row[column]); });
    return 2 * static_cast<std::size_t>(count) > rows.size();
}

bool is_time_or_dash(const std::string& cell) {
    constexpr std::size_t longest = 100;
    return cell == "-" ||
           (cell.size() < longest && contains(cell, "20") && std::ranges::count_if(cell, is_digit) >= 8);
}

enum class ColumnContent { blank, times, other };

/// Classifies a column by its first filled cell.
ColumnContent content_of(SheetRows rows, std::size_t column) {
    for (const SheetRow& row : rows) {
        const std::string cell = cell_value(row[column]);
        if (cell.empty() || cell == "-") continue;
        try {
            return is_time_or_dash(cell) && parse_written_time(cell).time ? ColumnContent::times
                                                                          : ColumnContent::other;
        } catch (const std::invalid_argument&) {
            return ColumnContent::other;
        }
    }
    return ColumnContent::blank;
}

/// Returns whether the column has the same number in its rows, or the same Moodle grading scale, which lists
/// one grade on each line.
bool holds_maximum_grade(SheetRows rows, std::size_t column) {
    const std::string& first = rows.front()[column];
    return (is_decimal_number(replace_all(first, ",", ".")) || contains(first, "\n")) &&
           most_cells_pass(rows, column, [&](const std::string& cell) { return cell == first; });
}

/// Finds the columns of a worksheet in any language by their fixed order: identifier, [name, other
/// identifiers,] status, ..., grade, maximum grade, ..., [time submitted, ...,] time graded, [comments].
std::optional<RosterColumns> columns_by_shape(const SheetRow& header, SheetRows rows, std::size_t id) {
    RosterColumns columns{.id = id};
    for (std::size_t column = header.cells.size() - 1; column > id + 2 && !columns.grade; --column) {
        if (most_cells_pass(rows, column, is_time_or_dash)) {
            (columns.graded ? columns.submitted : columns.graded) = column;
        } else if (columns.graded && holds_maximum_grade(rows, column)) {
            columns.maximum_grade = column;
            columns.grade = column - 1;
        }
    }
    // "Grade can be changed" always stands between the maximum and the times.
    if (!columns.grade || columns.submitted.value_or(checked_value(columns.graded)) < *columns.grade + 3)
        return std::nullopt;
    if (checked_value(columns.graded) + 1 < header.cells.size())
        columns.comments = checked_value(columns.graded) + 1;
    // Under anonymous marking, the second column is the status. Its values repeat, whereas names do not.
    std::set<std::string_view> distinct;
    for (const SheetRow& row : rows) distinct.insert(row[id + 1]);
    if (*columns.grade > id + 2 && 2 * distinct.size() >= rows.size()) columns.name = id + 1;
    return columns;
}

RosterColumns columns_in_english(const SheetRow& header, std::size_t id) {
    const auto find = [&](std::string_view key) { return column_with_key(header.cells, key); };
    return {.id = id,
            .name = find("fullname"),
            .submitted = find("lastmodifiedsubmission"),
            .group = find("group"),
            .grade = find("grade"),
            .maximum_grade = find("maximumgrade") ? find("maximumgrade") : find("scale"),
            .graded = find("lastmodifiedgrade"),
            .comments = find("feedbackcomments")};
}

}  // namespace

std::string participant_number(std::string_view identifier) {
    const auto digit = std::ranges::find_if(identifier, is_digit);
    if (digit - identifier.begin() < 3 || !std::all_of(digit, identifier.end(), is_digit)) return {};
    return {digit, identifier.end()};
}

Column due_date_column(const SheetRow& header, SheetRows rows, const RosterColumns& columns,
                       const std::string& path) {
    // An English worksheet may have been rearranged, so its heading decides.
    if (const Column named = column_with_key(header.cells, "duedate")) return named;
    if (column_with_key(header.cells, "identifier") && column_with_key(header.cells, "grade"))
        return std::nullopt;
    const std::size_t id = columns.id.value_or(0);
    const std::size_t grade = columns.grade.value_or(0);
    std::size_t last_date = grade;
    while (last_date > id && content_of(rows, last_date) != ColumnContent::times) --last_date;
    if (last_date <= id) return std::nullopt;
    // The status is never blank. The opening date, the due date and the cut-off date follow it.
    std::size_t status = last_date;
    while (status > id && content_of(rows, status) != ColumnContent::other) --status;
    if (status + 3 < grade && last_date <= status + 3 && content_of(rows, status + 3) != ColumnContent::other)
        return status + 2;
    throw InputError({{Severity::error, path, header.line,
                       "cannot tell whether the column " + in_quotes(header[last_date]) + " holds due dates",
                       "use Moodle's worksheet with all its columns, as it was downloaded"}});
}

std::string extension_in_status(const SheetRow& row, const RosterColumns& columns) {
    // The English words are recognised even in a worksheet that was rearranged.
    constexpr std::string_view english = "Extension granted until:";
    for (const std::string& cell : row.cells) {
        if (const std::size_t at = cell.find(english); at != std::string::npos)
            return std::string(trim(std::string_view(cell).substr(at + english.size())));
    }
    for (std::size_t column = 0; column < columns.grade.value_or(0); ++column) {
        if (column == columns.name || column == columns.group) continue;
        const std::string status = replace_all(replace_all(trim(row[column]), "\n", " - "), "\uFF1A", ": ");
        // The extension is the last part of the status, and the only part with a date.
        const std::size_t part = status.rfind(" - ");
        if (part == std::string::npos || !contains(status.substr(part), ":")) continue;
        const std::size_t label = status.find(": ", part);
        const std::string date(trim(status.substr(label == std::string::npos ? part + 3 : label + 2)));
        if (date != "-" && is_time_or_dash(date)) return date;
    }
    return {};
}

bool resembles_worksheet(const Roster& roster) {
    // The headings of a worksheet's two time columns end in a word in parentheses, as "Last modified (grade)"
    // does.
    const auto has_brackets = [](const std::string& heading) { return folded(heading).ends_with(')'); };
    return std::ranges::count_if(roster.header, has_brackets) == 2 &&
           std::ranges::all_of(roster.people,
                               [](const Person& person) { return !participant_number(person.id).empty(); });
}

std::optional<RosterColumns> worksheet_columns(const SheetRow& header, SheetRows rows) {
    const auto is_participant = [](const std::string& cell) {
        return !participant_number(cell_value(cell)).empty();
    };
    const Column identifier = column_with_key(header.cells, "identifier");
    std::size_t id = identifier.value_or(0);
    while (header[id].empty()) ++id;
    if (is_participant(header[id]) || !most_cells_pass(rows, id, is_participant)) return std::nullopt;
    const bool is_english = identifier && (column_with_key(header.cells, "lastmodifiedgrade") ||
                                           heading_key(rows.front()[id]).starts_with("participant"));
    std::optional<RosterColumns> columns =
        is_english ? columns_in_english(header, id) : columns_by_shape(header, rows, id);
    if (!columns) return std::nullopt;
    const auto is_address = [](const std::string& cell) {
        return contains(cell, "@") && !contains(cell, " ");
    };
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        if (column != id &&
            (heading_of(header[column]) <= Heading::alias || most_cells_pass(rows, column, is_address)))
            columns->aliases.push_back(column);
    }
    if (std::ranges::count(columns->aliases, columns->name) > 0) columns->name.reset();
    return columns;
}

}  // namespace grader::course
