// Runs an action until its result is the program's own doing, and not that of a busy, full or suspended
// machine.
#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <stop_token>

#include "runner/exec/action.hpp"
#include "runner/exec/slots.hpp"

namespace grader::runner {

/// The CPU time at which a timed run is stopped. It lies a little above the limit, so that a near miss can
/// be told and measured again.
Duration cpu_allowance(Duration time_limit);

/// Safe to use from many threads.
class Measurer {
public:
    explicit Measurer(Slots& slots);

    /// Throws if this machine cannot give the program what its limits promise.
    ActionResult measure(const Action& action, const std::stop_token& stop);

private:
    Dialogue attempt(const Action& action, Slots::Company company, const std::stop_token& stop);
    Dialogue attempt_dialogue(const Action& action, Duration extra_time, Slots::Company company,
                              const std::stop_token& stop);
    Dialogue attempt_with_enough_memory(const Action& action, Slots::Company company,
                                        const std::stop_token& stop);
    Dialogue attempt_regardless_of_load(const Action& action, const std::stop_token& stop);
    bool is_known_to_be_slow(const Digest& program);

    Slots& slots_;
    /// The kernel's count of the processes that it has killed for lack of memory, as last read.
    std::atomic<std::uint64_t> oom_kills_;
    std::mutex mutex_;
    /// The programs, each with its limit, that have been too slow with nothing else running.
    std::set<Digest> slow_programs_;
};

}  // namespace grader::runner
