#include "course/roster/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/csv.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {
namespace {

constexpr const char* not_written = ", so no file to import is written";

struct ImportRow {
    const GradebookRow* graded;
    std::string id;
    /// This is null unless the platform's own roster has the id.
    const Person* listed;

    std::string cell(Column column) const {
        return listed != nullptr && column ? listed->cells.at(*column) : "";
    }
    std::string label() const { return in_quotes(graded->name.empty() ? id : graded->name); }
    CsvCell grade() const { return {graded->grade ? graded->grade->to_string() : "", true}; }
};

/// This class has the steps that the files for Canvas and Moodle share.
class GradeImport {
public:
    GradeImport(Platform platform, const Roster* roster, Diagnostics& warnings)
        : platform_(platform == Platform::canvas ? "Canvas" : "Moodle"),
          roster_(roster != nullptr && roster->platform == platform ? roster : nullptr),
          warnings_(warnings) {}

    /// Returns the roster if it came from this platform, and otherwise null.
    const Roster* roster() const { return roster_; }

    void warn(const std::string& message, const std::string& hint) const {
        warnings_.warning(roster_ != nullptr ? roster_->path : "", 0, message, hint);
    }

    void warn_about(const std::vector<std::string>& people, const std::string& what,
                    const std::string& hint) const {
        if (!people.empty())
            warn(fmt::format("the file for {} {}: {}", platform_, what, join(people, ", ")), hint);
    }

    /// Warns if the grades' maximum differs from the assignment's points on the platform, which are in
    /// `cell`. Returns false if the maximum is higher, or if it is lower and the instructor did not set it
    /// explicitly.
    bool compare_points(const std::string& cell, const Gradebook& gradebook) const {
        const std::optional<Rational> theirs = number_in(cell);
        if (!theirs && !trim(cell).empty()) {
            warn(fmt::format("the assignment's points in {} are {}, which is not a number", platform_,
                             in_quotes(cell)),
                 "see that they equal the grades' total before importing, because grades are not scaled");
        }
        if (!theirs || !gradebook.points || *theirs == *gradebook.points) return true;
        const bool fit = gradebook.are_points_chosen && *gradebook.points < *theirs;
        warn(fmt::format("the assignment is worth {} in {}, but the grades are out of {}{}",
                         theirs->to_string(), platform_, gradebook.points->to_string(),
                         fit ? "" : not_written),
             "make them equal, with \"points\" in assignment.yaml, because grades are not scaled");
        return fit;
    }

    std::vector<ImportRow> rows_of(const Gradebook& gradebook) const {
        std::map<std::string_view, const Person*> by_id;
        if (roster_ != nullptr) {
            for (const Person& person : roster_->people) by_id.emplace(person.id, &person);
        }
        std::vector<ImportRow> rows;
        std::map<std::string, int> uses;
        std::vector<std::string> unknown;
        for (const GradebookRow& row : gradebook.rows) {
            const bool is_listed =
                roster_ != nullptr && row.person != nullptr && by_id.contains(row.person->id);
            const std::string& id = is_listed ? row.person->id : row.platform_id;
            if (id.empty()) {
                unknown.push_back(
                    in_quotes(row.name.empty() && row.person != nullptr ? row.person->id : row.name));
            } else {
                rows.push_back({&row, id, by_id.contains(id) ? by_id.at(id) : nullptr});
                ++uses[id];
            }
        }
        warn_about(
            unknown, "leaves out those whose number there is not known",
            fmt::format("enter their grades by hand, or use {}'s own export as the roster", platform_));
        std::vector<std::string> repeated;
        std::erase_if(rows, [&](const ImportRow& row) {
            if (uses[row.id] > 1) repeated.push_back(row.label());
            return uses[row.id] > 1;
        });
        warn_about(repeated, "leaves out grades that are for one and the same person",
                   "enter the right one by hand");
        return rows;
    }

    /// Platforms write numbers in the teacher's language: "1,000.00" or "1.000,00".
    static std::optional<Rational> number_in(const std::string& cell) {
        std::string text = replace_all(replace_all(cell_value(cell), " ", ""), ",", ".");
        while (std::ranges::count(text, '.') > 1) text.erase(text.find('.'), 1);
        return Rational::parse(text);
    }

private:
    std::string platform_;
    const Roster* roster_;
    Diagnostics& warnings_;
};

struct CanvasColumn {
    std::string heading;
    Column source;
};

/// Returns the columns that identify a student. Canvas's importer finds them by position and exact spelling.
std::vector<CanvasColumn> canvas_identity_columns(const Roster* roster) {
    const auto find = [&](std::string_view heading) {
        return roster != nullptr ? column_with_key(roster->header, heading_key(heading)) : std::nullopt;
    };
    std::vector<CanvasColumn> columns;
    const auto add = [&](const char* heading) { columns.push_back({heading, find(heading)}); };
    if (!find("Student") && find("LastName") && find("FirstName")) {
        add("LastName");
        add("FirstName");
    } else {
        add("Student");
    }
    add("ID");
    if (find("SIS Login ID") && find("SIS User ID")) {
        for (const char* heading : {"SIS User ID", "SIS Login ID", "Integration ID", "Root Account"}) {
            if (find(heading)) add(heading);
        }
    } else if (find("SIS Login ID")) {
        add("SIS Login ID");
    }
    add("Section");
    return columns;
}

/// Returns all columns whose heading is `title` followed by an id, as in "Title (1234)". Without such a
/// column, Canvas looks for the title, or offers to make a new assignment.
std::vector<std::size_t> canvas_assignments(const GradeImport& import, const std::string& title) {
    if (import.roster() == nullptr) return {};
    const std::vector<std::string>& header = import.roster()->header;
    const std::string wanted = folded(cell_value(title));
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < header.size(); ++column) {
        const std::string heading = folded(cell_value(header[column]));
        const std::size_t open = heading.rfind(" (");
        if (open == std::string::npos || !heading.ends_with(')') ||
            heading.find_first_not_of("0123456789", open + 2) != heading.size() - 1)
            continue;
        if (heading == wanted || heading.substr(0, open) == wanted) found.push_back(column);
    }
    if (found.empty()) {
        import.warn(
            "no assignment here is called " + in_quotes(title) + ", so Canvas will ask which one is meant",
            "use the title that it has in Canvas");
    } else if (found.size() > 1) {
        import.warn("several assignments are called " + in_quotes(title) + not_written,
                    "use a title with its number, such as " + in_quotes(header[found[0]]));
    }
    return found;
}

/// Adds an assignment's heading, its points and its grades to the lines of a file. Returns false if importing
/// them would give wrong grades.
bool add_canvas_column(const GradeImport& import, const Gradebook& gradebook,
                       std::vector<std::vector<CsvCell>>& lines) {
    const Roster* roster = import.roster();
    const std::vector<std::size_t> titled = canvas_assignments(import, gradebook.title);
    const std::string theirs =
        titled.empty() || roster->points_possible.empty() ? "" : roster->points_possible.at(titled.front());
    if (titled.size() > 1 || !import.compare_points(theirs, gradebook)) return false;
    const std::optional<Rational> points = titled.empty() ? gradebook.points : GradeImport::number_in(theirs);
    lines[0].push_back({titled.empty() ? gradebook.title : cell_value(roster->header[titled.front()])});
    lines[1].push_back({points ? points->to_string() : "", true});
    for (std::size_t index = 0; index < gradebook.rows.size(); ++index) {
        // An empty cell clears a grade in Canvas, so a student without a grade keeps the roster's.
        const GradebookRow& row = gradebook.rows[index];
        const bool keeps = !titled.empty() && row.person != nullptr;
        lines[2 + index].push_back({row.grade ? row.grade->to_string()
                                    : keeps   ? cell_value(row.person->cells.at(titled.front()))
                                              : "",
                                    true});
    }
    return true;
}

std::string comment_as_html(const std::string& text) {
    std::string html =
        replace_all(replace_all(replace_all(trim(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    // The <p> tag also keeps a comment that starts with "-" from looking like a formula.
    return "<p>" + replace_all(replace_all(html, "\r\n", "\n"), "\n", "<br>") + "</p>";
}

bool check_moodle_range(const GradeImport& import, const std::vector<ImportRow>& rows,
                        const Gradebook& gradebook) {
    std::string maximum;
    if (const Roster* roster = import.roster();
        roster && roster->columns.maximum_grade && !roster->people.empty())
        maximum = roster->people.front().cells.at(*roster->columns.maximum_grade);
    const std::optional<Rational> most = GradeImport::number_in(maximum);
    if (contains(maximum, "\n") || (!maximum.empty() && !most)) {
        import.warn("the assignment is graded on a scale in Moodle, which ignores points",
                    R"(set its grade type to "Point")");
        return true;
    }
    if (!import.compare_points(maximum, gradebook)) return false;
    std::vector<std::string> outside;
    for (const ImportRow& row : rows) {
        const std::optional<Rational>& grade = row.graded->grade;
        if (grade && (*grade < 0 || (most && *grade > *most))) outside.push_back(row.label());
    }
    import.warn_about(outside, "has grades below 0 or above the maximum, which it will skip",
                      "enter them by hand");
    return true;
}

}  // namespace

std::string canvas_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings) {
    const GradeImport import(Platform::canvas, roster, warnings);
    const std::vector<CanvasColumn> identity = canvas_identity_columns(import.roster());
    const std::vector<std::size_t> titled = canvas_assignments(import, gradebook.title);
    if (titled.size() > 1) return "";
    Column assignment;
    if (!titled.empty()) assignment = titled.front();

    std::vector<CsvCell> cells;
    cells.reserve(identity.size() + 1);
    for (const CanvasColumn& column : identity) cells.push_back({column.heading});
    cells.push_back({assignment ? cell_value(roster->header[*assignment]) : gradebook.title});
    std::string file = csv_row(cells);

    // The row "Points Possible" sets the assignment's points, so for an existing assignment it repeats that
    // assignment's points.
    std::optional<Rational> points = gradebook.points;
    if (assignment) {
        const std::string theirs =
            roster->points_possible.empty() ? "" : roster->points_possible.at(*assignment);
        if (!import.compare_points(theirs, gradebook)) return "";
        points = GradeImport::number_in(theirs);
    }
    if (points) {
        cells.assign(identity.size(), {});
        cells.front().text = "Points Possible";
        cells.push_back({points->to_string(), true});
        file += csv_row(cells);
    }

    for (const ImportRow& row : import.rows_of(gradebook)) {
        // An empty cell would clear a grade that someone has entered in Canvas.
        if (!row.graded->grade) continue;
        cells.clear();
        for (const CanvasColumn& column : identity)
            cells.push_back({column.heading == "ID" ? row.id : cell_value(row.cell(column.source))});
        if (row.listed == nullptr) cells.front().text = row.graded->name;
        cells.push_back(row.grade());
        file += csv_row(cells);
    }
    return file;
}

std::string canvas_term_import(const std::vector<Gradebook>& gradebooks,
                               const std::vector<std::string>& logins, const Roster* roster,
                               Diagnostics& warnings) {
    const GradeImport import(Platform::canvas, roster, warnings);
    const std::vector<CanvasColumn> identity =
        import.roster() != nullptr
            ? canvas_identity_columns(roster)
            : std::vector<CanvasColumn>{
                  {"Student", {}}, {"ID", {}}, {"SIS User ID", {}}, {"SIS Login ID", {}}, {"Section", {}}};
    std::vector<std::vector<CsvCell>> lines(2 + logins.size());
    for (const CanvasColumn& column : identity) {
        lines[0].push_back({column.heading});
        lines[1].push_back({lines[1].empty() ? "Points Possible" : ""});
        for (std::size_t index = 0; index < logins.size(); ++index) {
            const GradebookRow& row = gradebooks.at(0).rows[index];
            const bool is_listed = column.source && row.person != nullptr;
            lines[2 + index].push_back({is_listed ? cell_value(row.person->cells.at(*column.source))
                                        : column.heading == "SIS Login ID" ? logins[index]
                                        : lines[2 + index].empty()         ? row.name
                                                                           : ""});
        }
    }
    for (const Gradebook& gradebook : gradebooks) {
        if (!add_canvas_column(import, gradebook, lines)) return "";
    }
    std::string file;
    for (const std::vector<CsvCell>& line : lines) file += csv_row(line);
    return file;
}

std::string moodle_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings) {
    const GradeImport import(Platform::moodle, roster, warnings);
    const bool is_worksheet = import.roster() != nullptr;
    const RosterColumns columns = is_worksheet ? roster->columns : RosterColumns{};
    const std::vector<ImportRow> rows = import.rows_of(gradebook);
    if (!check_moodle_range(import, rows, gradebook)) return "";

    const auto heading = [&](Column column, const char* english) {
        return CsvCell{column ? cell_value(roster->header[*column]) : english};
    };
    std::vector<CsvCell> cells{heading(columns.id, "Identifier"), heading(columns.name, "Full name")};
    for (const std::size_t column : columns.aliases) cells.push_back(heading(column, ""));
    cells.push_back(heading(columns.grade, "Grade"));
    cells.push_back(heading(columns.graded, "Last modified (grade)"));
    // An empty cell erases a comment, so the column is written only if some row has a comment.
    const bool has_comments =
        std::ranges::any_of(rows, [](const ImportRow& row) { return !row.graded->comment.empty(); });
    if (has_comments) cells.push_back(heading(columns.comments, "Feedback comments"));
    std::string file = csv_row(cells);

    // Moodle finds the id by removing as many leading bytes as its translation of "Participant " has. So that
    // prefix is copied exactly from the roster, with or without a space.
    std::string participant = "Participant ";
    if (columns.id && !roster->people.empty()) {
        const Person& first = roster->people.front();
        participant = trim(first.cells.at(*columns.id));
        participant.resize(std::min(participant.size(), participant.rfind(first.id)));
    }
    for (const ImportRow& row : rows) {
        const std::string name = row.cell(columns.name);
        cells = {{participant + row.id}, {name.empty() ? row.graded->name : name}};
        for (const std::size_t column : columns.aliases) cells.push_back({row.cell(column)});
        cells.push_back(row.grade());
        // Moodle uses this time to protect a grade that someone has changed since the download.
        const std::string graded = row.cell(columns.graded);
        cells.push_back({graded == "-" ? "" : graded});
        const std::string& comment = row.graded->comment;
        if (has_comments)
            cells.push_back({comment.empty() ? row.cell(columns.comments) : comment_as_html(comment)});
        file += csv_row(cells);
    }
    return file;
}

}  // namespace grader::course
