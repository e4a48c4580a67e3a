// The wall-clock limit exists to stop a program that sleeps or waits for ever. A busy or suspended machine
// must not use it up, so it is charged only the time in which the program slept or really ran.
#pragma once

#include <algorithm>

#include "base/units.hpp"
#include "runner/sandbox/helper/processes.hpp"
#include "runner/sandbox/run.hpp"

namespace grader::runner::helper {

class WallClock {
public:
    explicit WallClock(const RunLimits& limits) : limits_(limits) {}

    /// Takes the run's activity now for that of all the time since the last sample.
    void sample(Duration elapsed, Activity activity) {
        // A much longer gap means that init itself was suspended.
        constexpr Duration longest_gap = std::chrono::milliseconds(250);
        (activity == Activity::runnable ? runnable_ : idle_) += std::min(elapsed - last_sample_, longest_gap);
        last_sample_ = elapsed;
    }

    /// `work` is the CPU time of the run. Half the limit is all that work can use up, so that a slow program
    /// meets its CPU limit instead. `supervising` is the CPU time that init has spent on the run. A call that
    /// init carries out takes it many times as long as it takes the program, so only a share of that time
    /// counts.
    bool has_run_out(Duration work, Duration supervising) const {
        return idle_ +
                   std::min(runnable_, std::min(work, limits_.wall / 2) + supervising / supervising_share) >
               limits_.wall;
    }

    /// Whether the run has waited so long for a processor that there is no point in going on.
    bool is_starved() const { return runnable_ > limits_.cpu + max_stretch * limits_.wall; }
    /// How long the run could have run, but had no processor. `work` includes init's.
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
