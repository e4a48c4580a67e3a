// This file implements the IOI's two-step tasks. The submission is run as `PROGRAM 0 FILE` on the input, and
// then in a new sandbox as `PROGRAM 1 FILE`. Only FILE passes from the first run to the second, whose output
// is checked.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& two_steps_task();

}  // namespace grader::judge
