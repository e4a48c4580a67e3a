// This file counts the positions that the textbook IDA* search visits on a board. It walks the same search
// tree as that solution, but uses bit boards for speed.
#pragma once

#include <cstdint>

#include "board.hpp"

namespace generator {

class TextbookWork {
public:
    /// Runs the search, and stops early once it has visited more than `limit` positions.
    TextbookWork(const Board& board, std::int64_t limit) : limit_(limit) {
        for (int row = 0; row < board.side; ++row) {
            for (int column = 0; column < board.side; ++column) {
                of_colour_[board.colours[row][column]] |= Cells{1} << (row * max_side + column);
            }
        }
        const Cells corner = flood(1, of_colour_[board.colours[0][0]]);
        int moves = 0;
        while (!is_over(corner, moves)) ++moves;
    }

    std::int64_t positions() const { return positions_; }

private:
    using Cells = std::uint64_t;

    static Cells beside(Cells cells) {
        constexpr Cells not_last_column = 0x7f7f7f7f7f7f7f7f;
        return cells << max_side | cells >> max_side | (cells & not_last_column) << 1 |
               (cells >> 1 & not_last_column);
    }

    static Cells flood(Cells region, Cells colour) {
        while (const Cells fresh = beside(region) & colour & ~region) region |= fresh;
        return region;
    }

    /// Returns whether the search is over: either `moves` more moves can flood the board, or the count of
    /// positions has passed the limit.
    bool is_over(Cells region, int moves) {
        int colours_left = 0;
        for (const Cells colour : of_colour_) colours_left += (colour & ~region) != 0 ? 1 : 0;
        if (++positions_ > limit_ || colours_left == 0) return true;
        if (colours_left > moves) return false;
        for (const Cells colour : of_colour_) {
            const Cells grown = flood(region, colour);
            if (grown != region && is_over(grown, moves - 1)) return true;
        }
        return false;
    }

    Cells of_colour_[colour_count] = {};
    std::int64_t limit_;
    std::int64_t positions_ = 0;
};

}  // namespace generator
