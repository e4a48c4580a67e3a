// This file checks that sandboxed programs can read a toolchain's folders.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "runner/language/toolchain.hpp"

namespace grader::runner {

/// When grader is started as root, it runs programs as another user. Without a mount namespace, that user
/// cannot reach an interpreter or a library under a private folder such as /root. Returns a message that
/// names the folder and the fix, or nothing if programs can read all that the toolchain needs.
std::optional<std::string> access_failure(const Toolchain& toolchain, Executor& executor,
                                          const std::stop_token& stop);

}  // namespace grader::runner
