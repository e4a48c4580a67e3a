#pragma once

#include <array>

#include "runner/sandbox/helper/launcher.hpp"
#include "runner/sandbox/helper/supervisor.hpp"

namespace grader::runner::helper {

struct WatchPlan {
    const Launched& program;
    const RunLimits& limits;
    Isolation isolation;
    /// Null where limits come from watching alone.
    const RunCgroup* cgroup;
    /// Standard output and error; -1 for a pipe.
    std::array<int, 2> outputs;
    /// The run is cancelled as soon as this descriptor is readable.
    int cancel_on;
    /// The run is cancelled too if init's parent is no longer this process.
    pid_t helper;
    /// A signalfd for SIGCHLD.
    int child_events;
    RunProcesses& processes;
    ScratchUsage& scratch;
    Supervisor& supervisor;
};

/// In init: waits until the program ends or passes a limit. When this returns, all of the run is dead.
RunResult watch(const WatchPlan& plan);

}  // namespace grader::runner::helper
