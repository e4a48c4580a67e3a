// This file implements multi-pass tasks: after each pass, the checker or interactor may write the input of
// another.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& multi_pass_task();
const PerTestTask& interactive_multi_pass_task();

}  // namespace grader::judge
