// This file implements output-only tasks: the submission holds a file with the output for each test. A
// submission that holds no such file is taken for a program, and is judged as in a batch task.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& output_only_task();

}  // namespace grader::judge
