#pragma once

#include <sys/types.h>

namespace grader::helper {

/// Leaves root for this user and group id, with no other groups. Does nothing for 0.
void become_user(uid_t user);

void drop_capabilities();

}  // namespace grader::helper
