#include "runner/sandbox/shared_core.hpp"

#include <algorithm>
#include <bitset>
#include <mutex>

#include "runner/sandbox/cores.hpp"

namespace grader::runner {
namespace {

std::mutex taken_cores_mutex;
std::bitset<CPU_SETSIZE> taken_cores;

}  // namespace

SharedCore::SharedCore() : allowed_(allowed_cores()) {
    // The search starts at the core that the kernel chose for this thread, so that several grader processes
    // tend to choose different cores.
    const auto present = static_cast<unsigned>(std::max(::sched_getcpu(), 0));
    const std::lock_guard lock(taken_cores_mutex);
    for (unsigned step = 0; step < CPU_SETSIZE && !number_; ++step) {
        const unsigned core = (present + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &allowed_) && !taken_cores[core]) number_ = core;
    }
    if (number_) taken_cores.set(*number_);
}

SharedCore::~SharedCore() {
    if (!number_) return;
    keep_to_cores(allowed_);
    const std::lock_guard lock(taken_cores_mutex);
    taken_cores.reset(*number_);
}

void SharedCore::move_this_thread_there() const {
    if (number_) keep_to_cores(only_core(*number_));
}

}  // namespace grader::runner
