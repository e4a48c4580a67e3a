// The search for hard boards. It counts work rather than time, so its result is the same on every machine.
#pragma once

#include <cstdint>

namespace generator {

/// What one run of the textbook method came to.
struct Trial {
    /// The positions that it visited.
    std::int64_t work = 0;
    /// Whether the board may go into the test.
    bool usable = false;
};

/// Makes small changes to a usable board, and keeps each one that leaves it usable and no easier. Stops once
/// the board takes `enough` work, or all trials together have taken `budget`.
template <typename Board, typename Change, typename Try>
Board hill_climb(Board board, std::int64_t enough, std::int64_t budget, Change change, Try trial_of) {
    for (std::int64_t work = trial_of(board).work; work < enough && budget > 0;) {
        Board changed = board;
        change(changed);
        const Trial trial = trial_of(changed);
        budget -= trial.work + 1;
        if (trial.usable && trial.work >= work) {
            board = changed;
            work = trial.work;
        }
    }
    return board;
}

}  // namespace generator
