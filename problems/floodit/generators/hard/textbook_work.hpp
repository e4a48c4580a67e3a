// Counts the positions that the textbook IDA* visits. It walks the same tree, but on bit boards, for speed.
#pragma once

#include <cstdint>

#include "board.hpp"

namespace generator {

class TextbookWork {
public:
    /// Gives up once the count is past `limit`.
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
