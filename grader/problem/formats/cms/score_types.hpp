// This file applies CMS's score types: Sum, GroupMin, GroupMul and GroupThreshold.
#pragma once

#include "problem/formats/cms/settings.hpp"
#include "problem/formats/olympiad/subtasks.hpp"

namespace grader::problem {

/// Sets how the task's subtasks are scored. If the settings list the subtasks, those replace the ones that
/// the task has.
void apply_score_type(const CmsSettings& settings, const Problem& problem, Task& task);

}  // namespace grader::problem
