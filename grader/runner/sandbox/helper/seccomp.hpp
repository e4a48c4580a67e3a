// System calls pass two filters. Loading a long one costs as much as a short run, so the allowlist is loaded
// once, in the helper, and inherited. Each run adds a short one that takes away what only its setup needed.
// Refused calls answer ENOSYS, which libraries take as a cue to do without.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "base/fd.hpp"

namespace grader::runner::helper {

/// Tries to get a listener for the calling process. That fails where a container's manager listens already.
bool can_get_listener();

struct FilterOptions {
    /// Without a listener there is no supervisor, and the calls that need one are refused.
    bool has_listener = false;
    /// Whether init traces the run, and wants to hear of shared memory.
    bool is_traced = false;
    bool supervises_paths = false;
    /// For kernels on which nothing else keeps signals inside the run.
    bool supervises_signals = false;
    /// For runs that can reach a file outside the read-only mounts, whose mode and times need a guard.
    bool supervises_metadata = false;
};

void load_allowlist(const FilterOptions& options);

class RunFilter {
public:
    explicit RunFilter(const FilterOptions& options);

    /// Applies the filter to the calling process. Returns the supervisor's listener, or -1.
    int load() const;
    /// Init sleeps until the program has been executed, and could not answer. So an execve() with this
    /// value as a fourth argument is not supervised.
    std::uint64_t exec_token() const { return exec_token_; }

private:
    bool has_listener_;
    std::uint64_t exec_token_ = 0;
    std::vector<sock_filter> program_;
};

}  // namespace grader::runner::helper
