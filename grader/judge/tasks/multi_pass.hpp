// This file implements multi-pass tasks: after each pass, the checker or interactor may write the input of
// another.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& multi_pass_task();
const PerTestTask& interactive_multi_pass_task();

/// These are Polygon's problems with several runs. The file that the interactor writes in one run is the
/// input of the next. The last run is a batch run in the first type, and interactive in the second.
const PerTestTask& run_twice_task();
const PerTestTask& interactive_run_twice_task();

}  // namespace grader::judge
