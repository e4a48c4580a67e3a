#pragma once

#include <optional>
#include <stdexcept>

#include "runner/language/program.hpp"

namespace grader::runner {

struct Build {
    /// Unset after a compile error.
    std::optional<Program> program;
    /// The compiler's first errors, and hints. The first line stands by itself.
    std::string message{};
    /// The machine paused or killed the compiler.
    bool was_disturbed = false;
};

struct CompilerCannotStart : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Which builds are taken from the cache, and put there.
enum class KeptBuilds { all, successes, none };

Build compile(const Submission& submission, const Toolchain& toolchain, const ToolLimits& limits,
              Executor& executor, const std::stop_token& stop, KeptBuilds kept = KeptBuilds::all);

}  // namespace grader::runner
