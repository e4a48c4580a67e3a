// This file finds the fewest moves that make the board one colour.
//
// The method is IDA* over sets of patches. It rests on one fact: a flooded region is never worse than a
// smaller region inside it. So a move that finishes a colour is played at once, an order of moves that only
// postpones a refuted move is skipped, and a game with more generous moves gives a lower bound.
#pragma once

#include <string>

#include "board.hpp"

namespace floodit {

/// Returns a shortest sequence of moves, as the digits of their colours.
///
/// Constraints: at most 8 by 8 cells in at most 6 colours.
///
/// Complexity: with an answer of M moves and P <= 64 patches, O(5^M) positions in the worst case, at O(M)
/// word operations each. O(M) words of memory beside tables of fixed size.
std::string solve(const Board& board);

}  // namespace floodit
