// Making namespaces and mounts costs as much as a short run. So an init keeps its own for the next run, if
// that is of the same program, and the last one has left them just as they were made.
#pragma once

#include <optional>

#include "runner/sandbox/protocol.hpp"

namespace grader::runner::helper {

class NamespaceReuse {
public:
    /// In the helper, while it still sees the host's /proc.
    NamespaceReuse();

    /// In a new init, when its folders are made. `has_copies` says whether they hold copies of files.
    void begin(const protocol::RunMessage& request, bool has_copies);
    /// When all of a run is dead. If true, the next will find everything as the first did.
    bool make_ready();
    /// Whether this order would get the same folders.
    bool suits(const protocol::RunMessage& request) const;

private:
    /// Unchangeable where /proc/sys is read-only, and missing from some kernels.
    Fd last_pid_;
    /// Unset unless it brought nothing but its program.
    std::optional<protocol::RunMessage> first_request_;
    std::string scratch_as_made_;
    std::uint64_t last_inode_ = 0;
    bool has_hidden_init_ = false;
};

}  // namespace grader::runner::helper
