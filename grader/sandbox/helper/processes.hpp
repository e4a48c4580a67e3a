// What /proc and the kernel's clocks say about the processes of a run.
#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

#include "base/fd.hpp"

namespace grader::helper {

/// Becomes readable when the process ends.
Fd open_pidfd(pid_t pid);

std::uint64_t tasks_on_machine();

std::vector<pid_t> members_of_group(pid_t group);
std::vector<pid_t> children_of(pid_t parent);

struct Footprint {
    /// Resident memory that is not a mapped file's.
    Bytes own_memory = 0;
    /// The most that one process has resident of mapped files, such as libraries.
    Bytes file_memory = 0;
    std::uint64_t tasks = 0;
};

/// Quick, but counts twice the pages that forked processes share.
Footprint footprint_of(const std::vector<pid_t>& processes);
/// Slow, and counts shared pages once.
Bytes proportional_memory_of(const std::vector<pid_t>& processes);

/// The longest that a thread of these processes has waited for a free processor.
Duration longest_wait_for_processor(const std::vector<pid_t>& processes);

/// Keeps the caller on the core that `pid` last ran on.
void share_core_with(pid_t pid);

/// Whether every thread of these processes sleeps of its own accord, or has ended.
bool are_all_asleep(const std::vector<pid_t>& processes);

/// Adds up the CPU time of a run where there is no cgroup to do it.
class CpuMeter {
public:
    /// Before any process of the run is waited for.
    CpuMeter();

    /// The time so far: of `processes`, of the children that they waited for, and of those that we did.
    Duration read(const std::vector<pid_t>& processes);

private:
    Duration of_earlier_runs_;
    /// A parent that ignores SIGCHLD makes the kernel forget its children's time, but we remember.
    std::map<pid_t, Duration> last_seen_;
    Duration total_seen_{};
};

}  // namespace grader::helper
