#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::helper {

/// The cgroup that programs run in. Making one costs more than a short run, so it serves run after run while
/// the limits stay the same and the last run left nothing charged to it.
class RunCgroup {
public:
    /// `parents` are the helper's own folders, in the order of protocol::Setup.
    RunCgroup(Limiting version, std::vector<Fd> parents);
    RunCgroup(const RunCgroup&) = delete;
    RunCgroup& operator=(const RunCgroup&) = delete;
    ~RunCgroup();

    void prepare(const RunLimits& limits);

    /// Under v2, the folder to start the program in; else -1.
    int folder_to_clone_into() const;
    /// Under v1, moves the calling process in.
    void join() const;

    /// Since prepare().
    Duration cpu_time() const;
    /// The run's private and shared memory, with the files that it has written to a tmpfs. Reading that is
    /// slow, so the answer is 0 while all that is charged to the cgroup stays within `of_interest`.
    Bytes memory_in_use(Bytes of_interest) const;
    /// Whether the kernel has killed a process because this cgroup was full.
    bool ran_out_of_memory() const;

private:
    void create();
    void remove();
    Duration total_cpu_time() const;

    bool is_v2_;
    std::vector<Fd> parents_;
    std::string name_;
    unsigned made_ = 0;
    std::vector<Fd> folders_;
    std::vector<Fd> task_lists_;
    Fd cpu_usage_;
    Fd memory_usage_;
    Fd memory_events_;
    Bytes memory_limit_ = 0;
    std::uint32_t task_limit_ = 0;
    Duration cpu_at_start_{};
};

}  // namespace grader::runner::helper
