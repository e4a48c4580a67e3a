// This file sums up how a class is doing on one assignment, for its staff.
#pragma once

#include <string>
#include <vector>

#include "course/similarity/similarity_report.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

/// A student who fails a problem after this many tries is stuck.
inline constexpr std::int64_t tries_until_stuck = 3;

struct StuckStudent {
    std::size_t student = 0;
    std::int64_t tries = 0;
    std::string cause{};
};

struct AlikeFailure {
    std::string cause;
    /// There is a hand-in for each student.
    std::vector<std::size_t> students{};
    std::vector<Id> hand_ins{};
};

/// Each student is counted by their latest try.
struct TaskOverview {
    std::size_t tried = 0;
    std::size_t passing = 0;
    std::size_t waiting = 0;
    /// These students' programs have a judge error, or could not be found.
    std::vector<std::size_t> undecided{};
    /// Those with the most tries come first.
    std::vector<StuckStudent> stuck{};
    std::vector<AlikeFailure> alike{};
};

TaskOverview overview_of(const CourseView& view, const ServedAssignment& served, std::size_t task);

/// Compares the students' latest programs for each problem, also with those of the earlier years that the
/// assignment lists.
std::vector<course::SimilarityReport> similar_programs(CourseService& service,
                                                       const std::string& assignment_id,
                                                       const std::stop_token& stop);

}  // namespace grader::site
