// Without a cgroup, init traces the run's processes with ptrace(2), for two things that /proc does not show.
//
// The kernel forgets the CPU time of a child whose parent ignores SIGCHLD, but it shows every death to a
// tracer first. And shared memory belongs to no process, so its size is known only when it is mapped.
#pragma once

#include <sys/types.h>

#include <map>
#include <set>
#include <vector>

#include "base/units.hpp"

namespace grader::runner::helper {

class Tracer {
public:
    /// Lets a thread that has stopped for its tracer go on. `stop` is the si_status of
    /// waitid(). Returns whether the thread is new.
    bool resume(pid_t thread, int stop);
    void note_death(pid_t thread);
    /// A thread that a signal has stopped stays with its tracer, which must notice SIGCONT for it.
    void pass_on_continuation();

    std::size_t thread_count() const { return threads_.size(); }
    /// The whole size of the anonymous shared memory that these processes map any part of.
    Bytes shared_memory_of(const std::vector<pid_t>& processes) const;
    /// Whether anonymous shared memory has been mapped since the last call.
    bool take_new_shared_memory();

private:
    void note_mapping(pid_t thread);

    std::set<pid_t> threads_;
    std::set<pid_t> stopped_;
    /// The length that each thread in mmap() has asked for.
    std::map<pid_t, Bytes> requested_;
    /// Each shared region's size, by its inode number.
    std::map<std::uint64_t, Bytes> regions_;
    /// The regions of processes that have made their /proc files unreadable.
    Bytes unseen_regions_ = 0;
    bool has_new_region_ = false;
};

}  // namespace grader::runner::helper
