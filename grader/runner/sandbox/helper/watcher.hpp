// This file watches a running program, and stops it when it passes a limit.
#pragma once

#include <array>

#include "runner/sandbox/helper/launcher.hpp"
#include "runner/sandbox/helper/supervisor.hpp"

namespace grader::runner::helper {

struct WatchPlan {
    const Launched& program;
    const RunLimits& limits;
    Isolation isolation;
    /// The cgroup is null under Limiting::watch.
    const RunCgroup* cgroup;
    /// These are standard output and error. A stream that is a pipe is -1.
    std::array<int, 2> outputs;
    /// The run is cancelled as soon as this descriptor is readable.
    int cancel_on;
    /// The run is cancelled too if init's parent is no longer this process.
    pid_t helper;
    /// This descriptor is a signalfd for SIGCHLD.
    int child_events;
    RunProcesses& processes;
    ScratchUsage& scratch;
    Supervisor& supervisor;
};

/// Waits in init until the program ends or passes a limit. When this function returns, every process of the
/// run is dead.
RunResult watch(const WatchPlan& plan);

}  // namespace grader::runner::helper
