// This file traces a run with ptrace(2) where there is no cgroup, to learn two things that /proc does not
// show.
//
// The kernel forgets the CPU time of a child whose parent ignores SIGCHLD, but it reports every exit to a
// tracer first. And shared memory belongs to no process, so its size is known only at the moment when it is
// mapped.
#pragma once

#include <sys/types.h>

#include <map>
#include <set>
#include <vector>

#include "base/units.hpp"

namespace grader::runner::helper {

class Tracer {
public:
    /// Resumes a thread that has stopped for its tracer. `stop` is the si_status from waitid(). Returns
    /// whether the thread is new.
    bool resume(pid_t thread, int stop);
    void note_death(pid_t thread);
    /// Resumes the stopped threads that have been sent SIGCONT. The kernel leaves that to the tracer.
    void pass_on_continuation();

    std::size_t thread_count() const { return threads_.size(); }
    /// Returns the whole size of each anonymous shared region of which these processes map any part.
    Bytes shared_memory_of(const std::vector<pid_t>& processes) const;
    /// Returns whether anonymous shared memory has been mapped since the last call.
    bool take_new_shared_memory();

private:
    void note_mapping(pid_t thread);

    std::set<pid_t> threads_;
    std::set<pid_t> stopped_;
    /// This map has the length that each thread inside mmap() has asked for.
    std::map<pid_t, Bytes> requested_;
    /// This map has each shared region's size, keyed by its inode number.
    std::map<std::uint64_t, Bytes> regions_;
    /// This is the size of the regions of processes that have made their /proc files unreadable.
    Bytes unseen_regions_ = 0;
    bool has_new_region_ = false;
};

}  // namespace grader::runner::helper
