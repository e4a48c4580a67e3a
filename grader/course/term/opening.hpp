// This file has the pure rules for when a server takes hand-ins, and when it shows hidden tests.
#pragma once

#include <optional>

#include "base/timestamp.hpp"
#include "course/assignment.hpp"
#include "course/feedback/student_view.hpp"

namespace grader::course {

/// Returns whether students can see the assignment.
bool has_opened(const Assignment& assignment, Timestamp now);

/// Returns the deadline of a student whose extension is `extended`.
std::optional<Timestamp> deadline_with(const Assignment& assignment,
                                       const std::optional<Timestamp>& extended);
/// Returns whether that deadline and its grace have passed.
bool is_due(const Assignment& assignment, const std::optional<Timestamp>& extended, Timestamp now);

/// Returns the last moment at which a student can hand in, or nothing if there is none. That is `closes` if
/// the assignment has it. Otherwise an assignment with a late penalty stays open, and any other closes when
/// the student's deadline and late days have run out.
std::optional<Timestamp> closing_time(const Assignment& assignment, const std::optional<Timestamp>& extended,
                                      int late_days);

struct ReleaseFacts {
    std::optional<Timestamp> own_extension{};
    std::optional<Timestamp> longest_extension{};
    /// This is the course's allowance, and not what one student has left.
    int late_days = 0;
    bool are_marks_released = false;
};

/// Returns what a student sees of the tests that wait. Their verdicts and points appear at the student's own
/// deadline. Their inputs and outputs would let others copy the answers, so those wait until nobody can hand
/// in, or until the marks are released and nobody can hand in without a penalty.
Release release_for(const Assignment& assignment, const ReleaseFacts& facts, Timestamp now);

}  // namespace grader::course
