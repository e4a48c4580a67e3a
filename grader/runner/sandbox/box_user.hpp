#pragma once

#include <sys/types.h>

namespace grader::runner {

/// Returns a user and group id that nothing else on the machine uses, for a sandbox helper to change to.
/// Returns 0 if grader is not root, or may not change its id.
uid_t choose_box_user();

}  // namespace grader::runner
