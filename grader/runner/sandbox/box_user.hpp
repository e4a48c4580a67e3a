#pragma once

#include <sys/types.h>

namespace grader::runner {

/// An id that nothing else on the machine uses, for a helper of root's to change to.
/// 0 if we are not root, or may not change our id.
uid_t choose_box_user();

}  // namespace grader::runner
