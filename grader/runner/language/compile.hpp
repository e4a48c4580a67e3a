// This file compiles one selection of a submission's files with one toolchain.
#pragma once

#include <optional>
#include <stdexcept>

#include "runner/language/program.hpp"

namespace grader::runner {

struct Build {
    /// The program is unset after a compile error.
    std::optional<Program> program;
    /// The message has the compiler's first errors, and hints. Its first line makes sense by itself.
    std::string message{};
    /// This is true if the machine paused or killed the compiler.
    bool was_disturbed = false;
};

struct CompilerCannotStart : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// KeptBuilds says which builds are cached.
enum class KeptBuilds { all, successes, none };

/// Returns an action that runs a compiler or another build tool, and collects all the files afterwards.
Action build_action(Words command, const Toolchain& toolchain, ToolLimits limits);

/// Returns an action that runs one of a recipe's commands on a source file of grader's own.
Action own_source_action(const Words& command, const File& source, const Toolchain& toolchain);

/// Makes the file `name` and keeps it in the cache. Compilations that start together wait until the first of
/// them has made the file.
std::optional<LentFile> made_once(Action action, const std::string& name, Executor& executor,
                                  const std::stop_token& stop);

/// A compiler is told to include this header first, and then finds its precompiled form beside it.
inline constexpr const char* wrapper_header = ".precompiled.h";

/// Returns the compiler's output from the first error on, because the warnings before it can fill a screen.
std::string first_errors(std::string_view output);

/// `included` holds those of the submission's files that the problem has added.
Build compile(const Submission& submission, const Toolchain& toolchain, const ToolLimits& limits,
              Executor& executor, const std::stop_token& stop, KeptBuilds kept = KeptBuilds::all,
              const Files& included = {});

}  // namespace grader::runner
