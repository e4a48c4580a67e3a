// This file starts the program of a run. The new process confines itself before it calls execve().
#pragma once

#include <array>
#include <chrono>
#include <span>

#include "runner/sandbox/helper/cgroup.hpp"
#include "runner/sandbox/helper/child.hpp"
#include "runner/sandbox/helper/seccomp.hpp"

namespace grader::runner::helper {

/// In a LaunchPlan, a null pointer or a negative descriptor stands for a part that this sandbox does without.
struct LaunchPlan {
    /// If there are no arguments, the process does everything but call execve(), which tests the sandbox.
    const std::vector<std::string>& arguments;
    std::vector<std::string> environment;
    const RunLimits& limits;
    /// This is the value for RLIMIT_NPROC, or 0 to leave that limit alone.
    std::uint64_t process_backstop;
    int working_folder;
    std::array<int, 3> streams;
    int lent;
    std::span<const int> fifos{};
    cpu_set_t cores;
    const RunCgroup* cgroup;
    int landlock_ruleset;
    const RunFilter* filter;
    bool is_traced;
    bool has_fixed_addresses;
};

struct Launched {
    /// The pid is also the id of the process group in which all of the run starts.
    pid_t pid = 0;
    std::chrono::steady_clock::time_point started;
    /// This is the errno with which the kernel refused to execute the file, or 0.
    int exec_error = 0;
    /// The system calls that the supervisor must answer arrive on this descriptor.
    Fd listener;
};

class Launcher {
public:
    Launcher();
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher();

    Launched launch(const LaunchPlan& plan);
    /// Returns whether `attempt` succeeds. It runs in a child process, so its effects end with that process.
    bool succeeds_in_child(bool (*attempt)());

private:
    struct Report;

    ChildStack stack_{256 * KiB};
    /// The report is in shared memory, because a child that starts in a v2 cgroup has only a copy of all
    /// other memory.
    Report* report_;
};

}  // namespace grader::runner::helper
