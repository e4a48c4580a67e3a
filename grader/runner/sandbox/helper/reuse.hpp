// This file decides whether an init, the pid 1 that supervises a run, may keep its namespaces and mounts for
// another run, since making them costs as much as a short run. The next run must be of the same program, and
// the last run must have left everything as it was made.
#pragma once

#include <optional>

#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

class NamespaceReuse {
public:
    /// The helper must call this while it still sees the host's /proc.
    NamespaceReuse();

    /// A new init calls this once its folders are made. `has_copies` says whether they hold copies of files.
    void begin(const protocol::RunMessage& request, bool has_copies);
    /// Call this when every process of a run is dead. Returns true if the next run will find everything as
    /// the first run did.
    bool make_ready();
    /// Returns whether this request would get the same folders as this init's first request.
    bool suits(const protocol::RunMessage& request) const;

private:
    /// Writing to this file makes process ids start again. It is not open where /proc/sys is read-only or the
    /// kernel lacks the file, and then nothing is reused.
    Fd last_pid_;
    /// This is unset unless the first request brought nothing but its program.
    std::optional<protocol::RunMessage> first_request_;
    std::string scratch_as_made_;
    std::uint64_t last_inode_ = 0;
    bool has_hidden_init_ = false;
};

}  // namespace grader::runner::helper
