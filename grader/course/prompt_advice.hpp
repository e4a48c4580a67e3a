// This file tells the instructor when a class loses points by its prompts.
#pragma once

#include "course/points.hpp"

namespace grader::course {

/// Returns whether some test failed that ignore_prompts would pass. The messages must still be whole.
bool loses_by_prompts(const problem::Judgement& judgement);

/// Adds a warning, with the line to write, for each problem on which many students lose tests by prompts.
void warn_of_prompts(const Assignment& assignment, const std::vector<StudentResult>& results,
                     Diagnostics& warnings);

}  // namespace grader::course
