// This file finds a short sequence of moves that makes a large board one colour. The sequence need not be the
// shortest.
//
// The method is beam search: after each move, only the most promising positions are kept. A position is rated
// by how far its patches still are from the flooded region, since the farthest patches decide when the game
// can end.
#pragma once

#include <string>

#include "board.hpp"

namespace floodbig {

/// Returns the moves, as the digits of their colours. The same board always gives the same moves.
///
/// Constraints: from 1 to 30 rows.
///
/// Complexity: O(M W C N^2) for M moves, a beam of W = 40 positions, C = 6 colours and side N.
std::string solve(const Board& board);

}  // namespace floodbig
