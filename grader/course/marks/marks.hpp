// This folder handles marks.csv, in which an assistant adds points and comments to the automatic ones.
// points.hpp says how the marks count.
#pragma once

#include "course/points.hpp"

namespace grader::course {

inline constexpr const char* blank_marks_name = "marks-blank.csv";

struct MarkRow {
    /// This cell names a student or a group.
    std::string student;
    /// This is the cell of the optional column "name", which only serves to check `student`.
    std::string name;
    Mark mark;
};

/// Returns the rows that have points or a comment, and none if the assignment has no file of marks. Each row
/// that cannot be read is an error in `diagnostics`. Throws InputError if the file as a whole is unusable.
std::vector<MarkRow> read_marks(const Assignment& assignment, Diagnostics& diagnostics);

/// Gives each student their own marks and their group's. `roster` may be null.
void apply_marks(std::vector<Student>& students, const std::vector<MarkRow>& rows,
                 const Assignment& assignment, const Roster* roster, Diagnostics& diagnostics);

/// Warns of the marks on a problem that change nothing, or that give more than the problem is worth.
void warn_of_odd_marks(const Student& student, const StudentResult& result, const Assignment& assignment,
                       Diagnostics& warnings);

/// Returns a file of marks to fill in, with a row for each student or group and each item of the rubric.
std::string blank_marks_csv(const std::vector<Student>& students, const Assignment& assignment);

}  // namespace grader::course
