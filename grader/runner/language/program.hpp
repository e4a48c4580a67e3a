#pragma once

#include <string>

#include "runner/exec/exec.hpp"
#include "runner/language/submission.hpp"
#include "runner/language/tool_limits.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::runner {

/// Something built, and ready to run.
struct Program {
    std::string name;
    Blob files;
    /// Null for a ready-built executable.
    const Toolchain* toolchain = nullptr;
    std::string entry_point{};
    /// The folder of `files` that the program starts in, such as "src/". Empty means the top.
    std::string start_folder{};

    /// How to run it. The language's own needs are added to the limits.
    Action action(const ToolLimits& limits, const Words& arguments = {}) const;

    /// Likewise, with its own files out of the way in `folder`.
    Action action_from(const std::string& folder, const ToolLimits& limits, const Words& arguments) const;
    /// Whether a run that failed did so because an allocation was refused.
    bool failed_to_allocate(const RunOutcome& outcome, Bytes memory_limit) const;
};

/// The limits of any sandboxed run that may use this much.
RunLimits run_limits(const ToolLimits& limits);

/// How a run ended, as what follows the program's name: "exited with status 3".
std::string describe_ending(const RunResult& result, const ToolLimits& limits);

}  // namespace grader::runner
