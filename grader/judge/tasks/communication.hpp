// This file implements communication tasks: one or more processes of the submission talk to the problem's
// manager, which is held as its interactor. The manager gives the verdict, or prints the output for a
// checker.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& communication_task();

}  // namespace grader::judge
