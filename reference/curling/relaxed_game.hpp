// This file plays a relaxed form of curling, which tells the exact search where not to look.
//
// In the relaxed game, a block that some sequence of earlier throws could have hit may count as standing or
// as gone, whichever helps. Every real game is also a relaxed game. A relaxed position is only the stone's
// cell, so all positions fit in one CellSet and move together.
//
// One real limit is kept, because it is cheap and saves much searching. After hitting a block along its row,
// the stone needs two more throws to get into the block's column. The same holds with row and column swapped.
#pragma once

#include <array>

#include "board.hpp"

namespace curling {

inline constexpr int max_throws = 10;

enum Direction : std::size_t { up, down, left, right };

class RelaxedGame {
public:
    /// A stage holds what is possible after some number of throws.
    struct Stage {
        /// These are the cells on which the stone may rest.
        CellSet stones;
        /// A throw along a row may cross these cells: the vacant cells, and the blocks that may be gone by
        /// then.
        CellSet open_in_row;
        /// A throw along a column may cross these cells.
        CellSet open_in_column;
        /// For each direction, these are the cells that the next throw may enter.
        std::array<CellSet, 4> entered;
    };

    /// The board must outlive the game.
    explicit RelaxedGame(const Board& board);

    /// Makes one more throw from every possible cell, and returns whether that throw can reach the goal. This
    /// may be called at most `max_throws` times.
    bool advance();

    /// Returns the stage after `throws` throws, which must be fewer than advance() has made.
    const Stage& after(int throws) const { return stages_[static_cast<std::size_t>(throws)]; }

    /// Returns the number, counted from 1, of the first throw that may hit the block. Some throw before the
    /// latest must be able to hit the block.
    int first_throw_to_hit(Cell block) const {
        int number = 1;
        while (!after(number).open_in_row.contains(block) && !after(number).open_in_column.contains(block))
            ++number;
        return number;
    }

private:
    const Board& board_;
    std::array<Stage, max_throws> stages_;
    std::size_t throws_ = 0;
};

}  // namespace curling
