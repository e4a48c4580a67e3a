#include "course/term/term_gradebook.hpp"

#include <algorithm>

#include "base/csv.hpp"
#include "course/roster/gradebook.hpp"
#include "course/roster/headings.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {
namespace {

CsvCell number_cell(const std::optional<Rational>& number) {
    return {number ? number->to_string() : "", true};
}

/// Returns the student's cell in the roster's first column of this kind, or an empty string.
std::string listed_cell(const TermGradebook& gradebook, const TermRow& row, Heading wanted) {
    if (row.student->person == nullptr) return "";
    const Words& header = gradebook.roster->header;
    const auto column = std::ranges::find(header, wanted, heading_of);
    return column == header.end()
               ? ""
               : cell_value(row.student->person->cells.at(static_cast<std::size_t>(column - header.begin())));
}

std::string login_of(const TermGradebook& gradebook, const TermRow& row) {
    const std::string listed = listed_cell(gradebook, row, Heading::login);
    return !listed.empty() ? listed : !row.username.empty() ? row.username : row.student->id;
}

std::string plain_gradebook(const TermGradebook& gradebook) {
    std::vector<CsvCell> cells = {{"id"}, {"name"}};
    for (const TermColumn& column : gradebook.columns) cells.push_back({column.id});
    cells.insert(cells.end(), {{"total"}, {"out of"}, {"percent"}, {"late days left"}, {"note"}});
    std::string text = csv_row(cells);
    for (const TermRow& row : gradebook.rows) {
        cells = {{row.student->id}, {row.student->name}};
        Words notes;
        for (std::size_t index = 0; index < row.grades.size(); ++index) {
            cells.push_back(number_cell(row.grades[index].points));
            if (const std::string note = note_on_grade(row.grades[index]); !note.empty())
                notes.push_back(gradebook.columns[index].id + ": " + note);
        }
        cells.insert(cells.end(), {number_cell(row.total.points),
                                   number_cell(row.total.worth),
                                   number_cell(row.total.percent()),
                                   number_cell(row.total.late_days_left),
                                   {join(notes, "; ")}});
        text += csv_row(cells);
    }
    return text;
}

/// An empty cell clears a grade on both platforms, so a column without any grade is left out.
std::vector<Gradebook> graded_columns(const TermGradebook& gradebook, Diagnostics& warnings) {
    std::vector<Gradebook> columns;
    Words with_blanks;
    for (std::size_t index = 0; index < gradebook.columns.size(); ++index) {
        const Assignment& assignment = *gradebook.columns[index].assignment;
        Gradebook column{assignment.name, assignment.worth(), {}};
        for (const TermRow& row : gradebook.rows)
            column.rows.push_back({"", row.student->name.empty() ? row.student->id : row.student->name,
                                   row.student->person, row.grades[index].points});
        const auto graded =
            std::ranges::count_if(column.rows, [](const GradebookRow& row) { return row.grade.has_value(); });
        if (graded == 0) continue;
        if (graded < std::ssize(column.rows)) with_blanks.push_back(gradebook.columns[index].id);
        columns.push_back(std::move(column));
    }
    if (columns.empty()) warnings.warning("", 0, "nobody has a grade yet, so there is nothing to import");
    if (!with_blanks.empty())
        warnings.warning("", 0, "some students have no grade for " + join(with_blanks, ", "),
                         "an empty cell clears a grade that was entered on the platform");
    return columns;
}

/// Writes the file for Moodle's Grades → Import, where the teacher says which column identifies a student.
std::string moodle_gradebook(const TermGradebook& gradebook, const std::vector<Gradebook>& columns) {
    std::vector<CsvCell> cells = {{"Full name"}, {"Username"}, {"ID number"}, {"Email address"}};
    for (const Gradebook& column : columns) cells.push_back({column.title});
    std::string text = csv_row(cells);
    // The ids in a platform's own roster are not Moodle's "ID number".
    const bool has_own_ids = gradebook.roster == nullptr || gradebook.roster->platform == Platform::none;
    for (std::size_t index = 0; index < gradebook.rows.size(); ++index) {
        const TermRow& row = gradebook.rows[index];
        cells = {{row.student->name},
                 {login_of(gradebook, row)},
                 {has_own_ids ? row.student->id : listed_cell(gradebook, row, Heading::system_id)},
                 {listed_cell(gradebook, row, Heading::email)}};
        for (const Gradebook& column : columns) cells.push_back(number_cell(column.rows[index].grade));
        text += csv_row(cells);
    }
    return text;
}

}  // namespace

void TermGradebook::add(const Student& student, std::string username, const TermGrade& term) {
    rows.push_back(
        {&student, std::move(username), {term.assignments.begin(), term.assignments.end()}, term.total});
}

std::string note_on_grade(const Grade& grade) {
    Words notes;
    if (grade.is_undecided) notes.emplace_back("undecided");
    if (grade.is_missing) notes.emplace_back("missing");
    if (grade.late_days_used > 0)
        notes.push_back(count_of(static_cast<std::size_t>(grade.late_days_used), "late day"));
    if (grade.is_dropped) notes.emplace_back("dropped");
    return join(notes, ", ");
}

std::string gradebook_file(const TermGradebook& gradebook, GradebookFormat format, Diagnostics& warnings) {
    if (format == GradebookFormat::csv) return plain_gradebook(gradebook);
    const std::vector<Gradebook> columns = graded_columns(gradebook, warnings);
    if (columns.empty()) return "";
    if (format == GradebookFormat::moodle) return moodle_gradebook(gradebook, columns);
    Words logins;
    logins.reserve(gradebook.rows.size());
    for (const TermRow& row : gradebook.rows) logins.push_back(login_of(gradebook, row));
    return canvas_term_import(columns, logins, gradebook.roster, warnings);
}

json::object json_of(const TermGradebook& gradebook) {
    json::array assignments;
    for (const TermColumn& column : gradebook.columns)
        assignments.push_back({{"id", column.id}, {"name", json_text(column.assignment->name)}});
    json::array students;
    for (const TermRow& row : gradebook.rows) {
        json::array grades;
        for (std::size_t index = 0; index < row.grades.size(); ++index) {
            const Grade& grade = row.grades[index];
            grades.push_back({{"id", gradebook.columns[index].id},
                              {"points", json_score(grade.points)},
                              {"late_days_used", grade.late_days_used},
                              {"missing", grade.is_missing},
                              {"undecided", grade.is_undecided},
                              {"dropped", grade.is_dropped}});
        }
        students.push_back({{"id", json_text(row.student->id)},
                            {"name", json_text(row.student->name)},
                            {"total", json_score(row.total.points)},
                            {"out_of", json_score(row.total.worth)},
                            {"percent", json_score(row.total.percent())},
                            {"late_days_left", json_score(row.total.late_days_left)},
                            {"assignments", std::move(grades)}});
    }
    return {{"name", json_text(gradebook.name)},
            {"assignments", std::move(assignments)},
            {"students", std::move(students)}};
}

}  // namespace grader::course
