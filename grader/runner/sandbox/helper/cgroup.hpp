#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::helper {

/// A RunCgroup is the cgroup that programs run in. Making a cgroup costs more than a short run, so it is
/// reused while the limits stay the same and the last run left little memory charged to it.
class RunCgroup {
public:
    /// `parents` are the helper's own cgroup folders, in the order that protocol::Setup gives.
    RunCgroup(Limiting version, std::vector<Fd> parents);
    RunCgroup(const RunCgroup&) = delete;
    RunCgroup& operator=(const RunCgroup&) = delete;
    ~RunCgroup();

    void prepare(const RunLimits& limits);

    /// Returns the folder to start the program in under v2, and -1 under v1.
    int folder_to_clone_into() const;
    /// Moves the calling process into the cgroup under v1. Does nothing under v2.
    void join() const;

    /// Returns the CPU time that was used since prepare().
    Duration cpu_time() const;
    /// Returns the run's private and shared memory, including the files that it has written to a tmpfs.
    /// Reading that figure is slow, so the result is 0 while the cgroup's whole charge is at most the
    /// threshold `of_interest`.
    Bytes memory_in_use(Bytes of_interest) const;
    /// Returns whether the kernel has killed a process because this cgroup was full.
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
