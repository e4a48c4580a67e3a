// This file reads and sets the cores that a thread may run on. Threads and processes that it starts later
// inherit the setting. The sandbox helper uses this file too.
#pragma once

#include <sched.h>

namespace grader::runner {

inline cpu_set_t allowed_cores() {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    return cores;
}

/// Pinning affects only speed, so an error is ignored.
inline void keep_to_cores(const cpu_set_t& cores) {
    ::sched_setaffinity(0, sizeof cores, &cores);
}

inline cpu_set_t only_core(std::size_t core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    return cores;
}

}  // namespace grader::runner
