// This file implements static validation: the problem's static validator inspects the submission, which is
// not run. A problem of any task type may have such tests, so this task type has no name in task_types().
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& static_validation_task();

}  // namespace grader::judge
