// This file writes the files that Canvas and Moodle import grades from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/rational.hpp"
#include "course/roster/roster.hpp"

namespace grader::course {

struct GradebookRow {
    /// The id may be empty if `person` is from the platform's own roster.
    std::string platform_id;
    std::string name;
    const Person* person = nullptr;
    std::optional<Rational> grade{};
    /// The comment is plain text. Canvas imports no comments.
    std::string comment{};
};

struct Gradebook {
    std::string title;
    std::optional<Rational> points;
    std::vector<GradebookRow> rows;
    /// This is true if the instructor set `points` explicitly. The points may then be lower than the
    /// assignment's points on the platform, since the grades may be only a part of the assignment.
    bool are_points_chosen = true;
};

/// These two functions return a file's content. `roster` may be null, or from another platform. Rows that the
/// platform could not match are left out, with one warning that names them. The result is empty, with a
/// warning, if importing the file would give wrong grades.
std::string canvas_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings);
std::string moodle_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings);

/// Returns one file for Canvas with a column for each gradebook. All gradebooks have the same people in their
/// rows. Without Canvas's own roster, Canvas finds the people by `logins`, which has an entry for each row.
std::string canvas_term_import(const std::vector<Gradebook>& gradebooks,
                               const std::vector<std::string>& logins, const Roster* roster,
                               Diagnostics& warnings);

}  // namespace grader::course
