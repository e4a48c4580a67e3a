// The files that Canvas and Moodle import grades from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/rational.hpp"
#include "course/roster/roster.hpp"

namespace grader::course {

struct GradebookRow {
    /// May be empty if `person` is from that platform's roster.
    std::string platform_id;
    std::string name;
    const Person* person = nullptr;
    std::optional<Rational> grade{};
    /// Plain text. Canvas imports no comments.
    std::string comment{};
};

struct Gradebook {
    std::string title;
    std::optional<Rational> points;
    std::vector<GradebookRow> rows;
    /// If the instructor chose `points`, they may be meant as a part of the platform's points.
    bool are_points_chosen = true;
};

/// `roster` may be null, or from elsewhere. Rows that the platform could not match are left out, with one
/// warning that names them. The result is empty, with a warning, if importing it would give wrong grades.
std::string canvas_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings);
std::string moodle_import(const Gradebook& gradebook, const Roster* roster, Diagnostics& warnings);

}  // namespace grader::course
