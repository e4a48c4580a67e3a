// This file sets the user that sandboxed programs run as.
#pragma once

#include <sys/types.h>

#include <string>

namespace grader::runner::helper {

/// Programs see this name as their user's and their group's.
inline constexpr const char* account_name = "sandbox";

/// Switches from root to this user and group id, with no other groups. Does nothing for 0.
void become_user(uid_t user);

void drop_capabilities();

/// Makes `folder` with a passwd and a group file for the calling user, whom libraries look up by id.
void write_account_files(const std::string& folder, const std::string& home);

}  // namespace grader::runner::helper
