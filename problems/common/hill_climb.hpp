// This file searches for boards on which a problem's textbook solution is slow. It measures work in positions
// and not in time, so its result is the same on every machine.
#pragma once

#include <cstdint>

namespace generator {

/// A Trial is the result of running the textbook solution on one board.
struct Trial {
    /// The work is the number of positions that the solution visited.
    std::int64_t work = 0;
    /// A usable board is one that may go into the test.
    bool usable = false;
};

/// Returns a harder version of a usable board. `change(board)` makes a small random change, and
/// `trial_of(board)` returns a Trial. A change is kept if the board stays usable and takes no less work. The
/// search stops once the board takes `enough` work, or all trials together have taken `budget`.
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
