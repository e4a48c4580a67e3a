// This file implements interactive tasks: the submission talks to the problem's interactor, which gives the
// verdict.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& interactive_task();

}  // namespace grader::judge
