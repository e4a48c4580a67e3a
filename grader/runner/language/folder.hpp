// Which files of a folder make up its program. People hand in tests, drafts and leftovers beside it.
#pragma once

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

/// The selections of the submission's files to compile, in order, until one builds. Each has all of
/// `included`, the files that the problem adds, so that no submission can get around those.
std::vector<Submission> ways_to_build(const Submission& submission, const Recipe& recipe,
                                      const Files& included = {});

/// The sources that belong to the program, its headers, and the other files that these name.
Files files_in_use(const Submission& submission, const Recipe& recipe);

}  // namespace grader::runner
