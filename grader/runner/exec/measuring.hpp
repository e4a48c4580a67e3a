// This file repeats a run until its result is the program's own doing, and not that of a machine that was
// busy, out of memory or suspended.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>

#include "runner/exec/action.hpp"
#include "runner/exec/slots.hpp"

namespace grader::runner {

/// Returns the CPU time at which a timed run is stopped. That time is a little above the limit, so that a
/// near miss can be recognised and measured again.
Duration cpu_allowance(Duration time_limit);

/// This class is thread-safe.
class Measurer {
public:
    explicit Measurer(Slots& slots);

    /// Throws if this machine cannot give the program what its limits promise. In the result,
    /// `had_outside_load` is set only if the action needs a quiet machine, or if the run was too slow and the
    /// load may be the reason. In the latter case, `rules_out_load` adds a run with a higher CPU limit, to
    /// show that the program would be too slow without the load too.
    ActionResult measure(const Action& action, bool rules_out_load, const std::stop_token& stop);

private:
    struct SlowRun {
        bool had_outside_load = false;
    };

    Dialogue attempt(const Action& action, Slots::Company company, const std::stop_token& stop);
    Dialogue attempt_dialogue(const Action& action, Duration extra_time, Slots::Company company,
                              const std::stop_token& stop);
    Dialogue attempt_with_enough_memory(const Action& action, Slots::Company company,
                                        const std::stop_token& stop);
    Dialogue attempt_regardless_of_load(const Action& action, const std::stop_token& stop);
    Dialogue rule_out_load(const Action& action, Dialogue slow, const std::stop_token& stop);
    std::optional<SlowRun> earlier_slow_run(const Digest& program);

    Slots& slots_;
    /// This is the last reading of how many processes the kernel has killed for lack of memory.
    std::atomic<std::uint64_t> oom_kills_;
    std::mutex mutex_;
    /// These programs have been too slow while no other sandbox was running. The map is keyed by a digest of
    /// the program and its time limit.
    std::map<Digest, SlowRun> slow_programs_;
};

}  // namespace grader::runner
