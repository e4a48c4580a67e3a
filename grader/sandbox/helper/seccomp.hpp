// System calls pass two filters. Loading a long one costs as much as a short run, so the allowlist is loaded
// once, in the helper, and inherited. Each run adds a short one that takes away what only its setup needed.
// Refused calls answer ENOSYS, which libraries take as a cue to do without.
#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <vector>

#include "base/fd.hpp"

namespace grader::helper {

void load_allowlist();

struct FilterOptions {
    /// chmod, chown and utime, which Landlock does not check.
    bool may_change_metadata = false;
    bool may_truncate_by_name = false;
    /// Have init decide on each signal, because nothing else keeps signals inside the run.
    bool refer_signals = false;
};

class RunFilter {
public:
    explicit RunFilter(const FilterOptions& options);

    bool refers_signals() const { return refers_signals_; }
    /// Applies the filter to the calling process. Returns the descriptor that referred signals arrive on, or
    /// -1.
    int load() const;

private:
    bool refers_signals_;
    std::vector<sock_filter> program_;
};

/// Takes one referred signal from `listener`, and lets it through only to a process of `group`.
void decide_on_signal(int listener, pid_t group);

}  // namespace grader::helper
