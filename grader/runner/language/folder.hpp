// This file chooses the files of a folder that make up its program. People hand in tests, drafts and
// leftovers beside the program.
#pragma once

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

/// Returns selections of the submission's files, to be compiled in order until one builds. `included` holds
/// the files that the problem adds. Every selection has all of them, so that no submission can avoid them.
std::vector<Submission> ways_to_build(const Submission& submission, const Recipe& recipe,
                                      const Files& included = {});

/// Returns the sources and headers that belong to the program, and the other files whose names appear in
/// them.
Files files_in_use(const Submission& submission, const Recipe& recipe);

}  // namespace grader::runner
