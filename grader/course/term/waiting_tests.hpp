// This file takes the tests that wait for their release out of a result.
//
// A server must not give such a test away through a score, a total, or the choice of the best hand-in. So the
// tests are removed first, and everything that a student sees is computed from what remains.
#pragma once

#include "base/rational.hpp"
#include "course/assignment.hpp"
#include "course/feedback/student_view.hpp"
#include "course/points.hpp"

namespace grader::course {

bool has_waiting_tests(const Task& task, Release release);

/// Works like score_task(), but first removes the waiting tests from the judgement, and counts only the
/// others. A test in a subtask earns nothing here, because the subtask's score may depend on a waiting test.
void score_released_tests(TaskResult& result, const Task& task, const std::string& doubt, Release release);
/// Returns the most that score_released_tests() can give.
std::optional<Rational> released_worth(const Task& task, Release release);

/// Works like view_for(), for a result from score_released_tests(). The view says what its scores leave out.
StudentView view_of_released_tests(const Student& student, const StudentResult& result,
                                   const Assignment& assignment, Release release);

}  // namespace grader::course
