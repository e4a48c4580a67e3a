// This file finds the fewest throws that bring the stone to the goal.
//
// The method is iterative deepening. A relaxed game, played forwards on bit masks, rules out most depths
// outright. At the remaining depths, an exact search runs backwards from the goal, through the positions that
// the relaxed game allows.
#pragma once

#include <optional>
#include <string>

#include "board.hpp"

namespace curling {

/// Returns a shortest sequence of throws, as the letters U, D, L and R, or nothing if 10 throws are not
/// enough.
///
/// Constraints: at most 20 rows and 20 columns; the start and the goal differ.
///
/// Complexity: with T = 10 throws and side S, O(T S) word operations and words of memory for the relaxed
/// game. The search is exponential in T, at most O((4 S)^T); on a random board it visits about ten positions.
std::optional<std::string> solve(const Board& board);

}  // namespace curling
