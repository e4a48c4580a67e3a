// This file measures the memory of a run, so that the figure is the same with and without a cgroup.
#pragma once

#include <vector>

#include "runner/sandbox/helper/cgroup.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/helper/tracer.hpp"

namespace grader::runner::helper {

class MemoryMeter {
public:
    /// `cgroup` is null under Limiting::watch.
    MemoryMeter(Bytes limit, const RunCgroup* cgroup, const Tracer& tracer, bool has_own_network)
        : limit_(limit), cgroup_(cgroup), tracer_(tracer), has_own_network_(has_own_network) {}

    /// `files` is the size of the run's output and scratch files, which are in memory but have their own
    /// limits.
    void sample(const std::vector<pid_t>& processes, const Footprint& footprint, Bytes files);
    /// Records the largest resident size that a process had, which the kernel reports when the process is
    /// waited for.
    void note_peak_of_process(Bytes peak) { peak_of_one_ = std::max(peak_of_one_, peak); }

    bool is_over_limit() const { return sampled_ > limit_; }
    Bytes peak() const;

private:
    Bytes limit_;
    const RunCgroup* cgroup_;
    const Tracer& tracer_;
    bool has_own_network_;
    Bytes sampled_ = 0;
    Bytes peak_of_one_ = 0;
    Bytes file_memory_ = 0;
    Bytes last_cgroup_figure_ = 0;
};

}  // namespace grader::runner::helper
