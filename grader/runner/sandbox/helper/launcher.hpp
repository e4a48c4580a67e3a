#pragma once

#include <array>
#include <chrono>

#include "runner/sandbox/helper/cgroup.hpp"
#include "runner/sandbox/helper/child.hpp"
#include "runner/sandbox/helper/seccomp.hpp"

namespace grader::runner::helper {

/// Null pointers and negative descriptors stand for the parts that this sandbox does without.
struct LaunchPlan {
    /// If empty, everything is done but executing a program, which tests the sandbox.
    const std::vector<std::string>& arguments;
    std::vector<std::string> environment;
    const RunLimits& limits;
    /// For RLIMIT_NPROC; 0 to leave it.
    std::uint64_t process_backstop;
    int working_folder;
    std::array<int, 3> streams;
    int lent;
    cpu_set_t cores;
    const RunCgroup* cgroup;
    int landlock_ruleset;
    const RunFilter* filter;
    bool is_traced;
};

struct Launched {
    /// Also the id of the process group that holds all of the run.
    pid_t pid = 0;
    std::chrono::steady_clock::time_point started;
    /// Why the kernel refused to execute the file, or 0.
    int exec_error = 0;
    /// Where the calls for the supervisor arrive.
    Fd listener;
};

/// Starts a program, which confines itself on the way.
class Launcher {
public:
    Launcher();
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;
    ~Launcher();

    Launched launch(const LaunchPlan& plan);
    /// Whether `attempt` succeeds in a child process, which takes its effects with it.
    bool succeeds_in_child(bool (*attempt)());

private:
    struct Report;

    ChildStack stack_{256 * KiB};
    /// In shared memory, because a child that starts in a v2 cgroup has a copy of all else.
    Report* report_;
};

}  // namespace grader::runner::helper
