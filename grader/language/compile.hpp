#pragma once

#include <optional>
#include <stdexcept>

#include "language/program.hpp"

namespace grader {

struct Build {
    /// Unset after a compile error.
    std::optional<Program> program;
    /// The compiler's first errors, and hints. The first line stands by itself.
    std::string message{};
};

struct CompilerCannotStart : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Without `remember_errors`, a failure is never taken from the cache, nor put there.
Build compile(const Submission& submission, const Toolchain& toolchain, const ToolLimits& limits,
              Executor& executor, const std::stop_token& stop, bool remember_errors = true);

}  // namespace grader
