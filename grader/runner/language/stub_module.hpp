// A function-style problem's Python stub imports the submission by a fixed name, such as "solution". This
// file finds that name.
#pragma once

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

/// Renames a submission's only source to the module from which the stub among `included` takes that source's
/// functions or classes. Any other submission is returned unchanged.
Submission named_for_stub(Submission submission, const Recipe& recipe, const Files& included);

}  // namespace grader::runner
