// This file turns a built program into sandboxed runs, and describes how a run ended.
#pragma once

#include <string>

#include "runner/exec/exec.hpp"
#include "runner/language/submission.hpp"
#include "runner/language/tool_limits.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::runner {

/// A Program is a built submission, checker, validator or generator.
struct Program {
    std::string name;
    Blob files;
    /// The toolchain is null for a ready-built executable.
    const Toolchain* toolchain = nullptr;
    std::string entry_point{};
    /// The program starts in this folder of `files`, such as "src/". An empty name means the top.
    std::string start_folder{};
    /// This goes before `entry_point` in the command, such as "../" if the entry point is relative to the top
    /// and the program starts in "src/".
    std::string path_to_entry{};
    /// If the source names /dev/stdout or the like, the program's outputs are pipes. See
    /// RunRequest::writes_to_pipes.
    bool names_its_output = false;
    std::optional<SnapshotPlan> snapshot{};

    /// Returns an action that runs the program. The memory overhead of the language's runtime is added to the
    /// memory limit.
    Action action(const ToolLimits& limits, const Words& arguments = {}) const;

    /// Acts like action(), but moves the program's files into `folder`, which leaves the working folder free
    /// for other files.
    Action action_from(const std::string& folder, const ToolLimits& limits, const Words& arguments) const;
    /// Returns whether a failed run failed because an allocation was refused.
    bool failed_to_allocate(const RunOutcome& outcome, Bytes memory_limit) const;
};

/// Returns all the limits of a sandboxed run that may use this much time, memory and output.
RunLimits run_limits(const ToolLimits& limits);

/// Describes how a run ended, in words that follow the program's name: "exited with status 3".
std::string describe_ending(const RunResult& result, const ToolLimits& limits);

}  // namespace grader::runner
