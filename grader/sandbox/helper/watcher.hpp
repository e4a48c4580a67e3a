#pragma once

#include <array>

#include "sandbox/helper/launcher.hpp"
#include "sandbox/helper/workspace.hpp"

namespace grader::helper {

struct WatchPlan {
    const Launched& program;
    const RunLimits& limits;
    Isolation isolation;
    /// Null where limits come from watching alone.
    const RunCgroup* cgroup;
    /// Standard output and error; -1 for a pipe.
    std::array<int, 2> outputs;
    /// The run is cancelled as soon as one of these is readable.
    std::array<int, 2> cancel_on;
    const Workspace::Run& folders;
};

/// In init: waits until the program ends or passes a limit. When this returns, all of the run is dead.
RunResult watch(const WatchPlan& plan);

}  // namespace grader::helper
