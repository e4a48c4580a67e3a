#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <vector>

#include "base/fd.hpp"

namespace grader::helper {

struct FilterOptions {
    /// chmod, chown and utime, which Landlock does not check.
    bool may_change_metadata = false;
    bool may_truncate_by_name = false;
    /// Have init decide on each signal, because nothing else keeps signals inside the run.
    bool refer_signals = false;
};

/// An allowlist of system calls. The rest answer ENOSYS, which libraries take as a cue to do without.
class SystemCallFilter {
public:
    explicit SystemCallFilter(const FilterOptions& options);

    bool refers_signals() const { return refers_signals_; }
    /// Applies the filter to the calling process. Returns the descriptor that referred signals arrive on, or -1.
    int load() const;

private:
    bool refers_signals_;
    std::vector<sock_filter> program_;
};

/// Takes one referred signal from `listener`, and lets it through only to a process of `group`.
void decide_on_signal(int listener, pid_t group);

}  // namespace grader::helper
