// This file decides what a student sees of each test of a judgement.
#pragma once

#include "course/feedback/student_view.hpp"

namespace grader::course {

/// Fills in the tests, the fault and the reasons for the points. `result` must have a judgement whose tests
/// ran.
void show_tests(const Task& task, const TaskResult& result, Release release, ShownTask& shown);

}  // namespace grader::course
