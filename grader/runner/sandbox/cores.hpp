// Which cores a thread may run on. What it starts later inherits that. The sandbox helper shares this file.
#pragma once

#include <sched.h>

namespace grader::runner {

inline cpu_set_t allowed_cores() {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    return cores;
}

/// Only speed depends on this, so a refusal is no failure.
inline void keep_to_cores(const cpu_set_t& cores) {
    ::sched_setaffinity(0, sizeof cores, &cores);
}

inline cpu_set_t only_core(std::size_t core) {
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    return cores;
}

}  // namespace grader::runner
