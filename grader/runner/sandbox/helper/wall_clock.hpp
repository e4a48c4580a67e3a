// This file enforces the wall-clock limit, which stops a program that sleeps or waits for ever. A busy or
// suspended machine must not use the limit up, so only the time in which the program slept or really ran is
// counted.
#pragma once

#include <algorithm>

#include "base/units.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::helper {

class WallClock {
public:
    explicit WallClock(const RunLimits& limits) : limits_(limits) {}

    /// Counts all the time since the last sample as spent in `activity`.
    void sample(Duration elapsed, Activity activity) {
        // A much longer gap means that init itself was suspended.
        constexpr Duration longest_gap = std::chrono::milliseconds(250);
        (activity == Activity::runnable ? runnable_ : idle_) += std::min(elapsed - last_sample_, longest_gap);
        last_sample_ = elapsed;
    }

    /// `work` is the CPU time of the run. Work can use up only half of the wall limit, so that a slow program
    /// reaches its CPU limit first. `supervising` is the CPU time that init has spent on the run. Only a
    /// share of that time counts, because a supervised call takes init many times as long as it would take
    /// the program.
    bool has_run_out(Duration work, Duration supervising) const {
        return idle_ +
                   std::min(runnable_, std::min(work, limits_.wall / 2) + supervising / supervising_share) >
               limits_.wall;
    }

    /// Returns whether the run has waited so long for a processor that there is no point in going on.
    bool is_starved() const { return runnable_ > limits_.cpu + max_stretch * limits_.wall; }
    /// Returns how long the run was ready but had no processor. `work` includes init's CPU time.
    Duration waited(Duration work) const { return std::max(runnable_ - work, Duration()); }

private:
    static constexpr int max_stretch = 20;
    static constexpr int supervising_share = 10;

    const RunLimits& limits_;
    Duration last_sample_{};
    Duration idle_{};
    Duration runnable_{};
};

}  // namespace grader::runner::helper
