// This file writes a term's grades for a spreadsheet, for Canvas, for Moodle and for programs.
#pragma once

#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/json.hpp"
#include "course/roster/roster.hpp"
#include "course/term/term.hpp"

namespace grader::course {

struct TermColumn {
    std::string id;
    const Assignment* assignment = nullptr;
};

struct TermRow {
    const Student* student = nullptr;
    /// The username is empty for a student without an account.
    std::string username{};
    /// There is a grade for each column.
    std::vector<Grade> grades{};
    TermTotal total{};
};

struct TermGradebook {
    std::string name;
    /// This is null for a course without a roster.
    const Roster* roster = nullptr;
    std::vector<TermColumn> columns{};
    std::vector<TermRow> rows{};

    void add(const Student& student, std::string username, const TermGrade& term);
};

/// Returns words such as "missing, dropped" or "2 late days". They are empty for an ordinary grade.
std::string note_on_grade(const Grade& grade);

enum class GradebookFormat { csv, canvas, moodle };

/// Returns the file's content. It is empty, with a warning, if importing the file would give wrong grades.
std::string gradebook_file(const TermGradebook& gradebook, GradebookFormat format, Diagnostics& warnings);
json::object json_of(const TermGradebook& gradebook);

}  // namespace grader::course
