// An easier game that tells the search where not to look.
//
// A block that some sequence of earlier throws could have hit may count as standing or as gone, whichever
// suits. Every real game is also a relaxed game, but a relaxed position is only a cell, so all of them fit
// in one CellSet and move together.
//
// One real limit is kept, as it is cheap and saves much searching: after hitting a block along its row, the
// stone needs two more throws to get into the block's column, and the other way round.
#pragma once

#include <array>

#include "board.hpp"

namespace curling {

inline constexpr int max_throws = 10;

enum Direction : std::size_t { up, down, left, right };

class RelaxedGame {
public:
    /// What is possible after some number of throws.
    struct Stage {
        /// Where the stone may rest.
        CellSet stones;
        /// The vacant cells, and the blocks that may be gone when the next throw comes along their row.
        CellSet open_in_row;
        /// The same for a throw along their column.
        CellSet open_in_column;
        /// By direction, the cells that the next throw may enter.
        std::array<CellSet, 4> entered;
    };

    /// The board must outlive the game.
    explicit RelaxedGame(const Board& board);

    /// Makes one more throw, of at most `max_throws`, from everywhere. Returns whether it can reach the goal.
    bool advance();

    /// For any number of throws before the latest.
    const Stage& after(int throws) const { return stages_[static_cast<std::size_t>(throws)]; }

    /// The number, from 1, of the first throw that may hit the block. A throw before the latest must do so.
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
