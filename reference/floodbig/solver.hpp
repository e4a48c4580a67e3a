// A short sequence of moves that makes a large board one colour. It need not be a shortest one.
//
// Beam search: after each move, only the most promising positions are kept. A position is judged by how far
// its patches still are from the region, since the farthest ones decide when the game can end.
#pragma once

#include <string>

#include "board.hpp"

namespace floodbig {

/// The moves, as the digits of their colours. The same board always gives the same moves.
///
/// Constraints: from 1 to 30 rows.
/// Complexity: O(M W C N^2) for M moves, a beam of W = 40 positions, C = 6 colours and side N.
std::string solve(const Board& board);

}  // namespace floodbig
