// This file builds the two seccomp filters that a program's system calls pass. Loading a long filter costs as
// much as a short run, so the helper loads the allowlist once, and every run inherits it. Each run adds a
// short filter that takes away the calls that only its setup needed. A refused call fails with ENOSYS, which
// makes libraries do without it.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "base/fd.hpp"

namespace grader::runner::helper {

/// Tries to get a seccomp notification listener for the calling process. That fails if a container runtime
/// has installed one already.
bool can_get_listener();

struct FilterOptions {
    /// Without a listener there is no supervisor, and the calls that need one are refused.
    bool has_listener = false;
    /// This is true if init traces the run, and must be told when shared memory is mapped.
    bool is_traced = false;
    bool supervises_paths = false;
    /// This is for kernels on which nothing else keeps signals inside the run.
    bool supervises_signals = false;
    /// This is for runs that can reach a file outside the read-only mounts, and could change its mode or
    /// timestamps.
    bool supervises_metadata = false;
};

void load_allowlist(const FilterOptions& options);

class RunFilter {
public:
    explicit RunFilter(const FilterOptions& options);

    /// Applies the filter to the calling process. Returns the supervisor's listener, or -1.
    int load() const;
    /// Init is suspended, as in vfork(), until the program has called execve(), so it could not answer the
    /// first execve(). An execve() that has this random value as a fourth argument is therefore not
    /// supervised.
    std::uint64_t exec_token() const { return exec_token_; }

private:
    bool has_listener_;
    std::uint64_t exec_token_ = 0;
    std::vector<sock_filter> program_;
};

}  // namespace grader::runner::helper
