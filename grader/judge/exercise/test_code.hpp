// This file finds a unit test's lines in its source, and quotes them for a student.
#pragma once

#include "judge/exercise/suite_report.hpp"
#include "problem/exercise.hpp"

namespace grader::judge {

/// Sets the test's file and lines from the record of the reference solution's run, which no student can
/// forge. The record has the test's `file`, and may have a `line` and some texts to `find` one after the
/// other from there.
void locate_test(const TestRecord& record, const problem::Exercise& exercise, problem::ExerciseTest& test);

/// Returns the test's own lines, in which ">" marks the one that one of the frames names. The result is empty
/// if the lines are unknown.
std::string quote_test(const problem::ExerciseTest& test, const problem::Exercise& exercise,
                       const Words& frames);

}  // namespace grader::judge
