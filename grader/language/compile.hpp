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

/// Unless `remember_errors`, the compiler is run again each time that it has failed.
Build compile(const Submission& submission, const Toolchain& toolchain, const ToolLimits& limits,
              Executor& executor, const std::stop_token& stop, bool remember_errors = true);

}  // namespace grader
