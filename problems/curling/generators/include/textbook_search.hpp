// This file has the textbook depth-first search. The generators use it to choose boards by their answer and
// by the work that they take.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "board.hpp"

namespace generator {

class TextbookSearch {
public:
    /// Searches to a depth of `limit` throws.
    TextbookSearch(const Board& board, int limit) : best_(limit + 1) {
        int stone = 0;
        for (char& cell : cells_) cell = off_board;
        for (int cell = 0; cell < board.area(); ++cell) {
            const int padded = (cell / board.width + 1) * stride + cell % board.width + 1;
            cells_[padded] = board.cells[cell] == start ? vacant : board.cells[cell];
            if (board.cells[cell] == start) stone = padded;
        }
        visit(stone, 0);
    }

    /// Returns the number of throws in the shortest win, or `limit` + 1 if no win is within the limit.
    int fewest_throws() const { return best_; }

    /// Returns the number of positions from which the search tried throws.
    std::int64_t work() const { return work_; }

private:
    static constexpr int stride = max_side + 2;
    static constexpr int steps[] = {-stride, stride, -1, 1};
    static constexpr char off_board = goal + 1;

    void visit(int stone, int throws) {
        if (throws + 1 >= best_) return;
        ++work_;
        for (const int step : steps) {
            int ahead = stone + step;
            if (cells_[ahead] == block) continue;
            while (cells_[ahead] == vacant) ahead += step;
            if (cells_[ahead] == goal) best_ = throws + 1;
            if (cells_[ahead] != block) continue;
            cells_[ahead] = vacant;
            visit(ahead - step, throws + 1);
            cells_[ahead] = block;
        }
    }

    char cells_[stride * stride];
    int best_;
    std::int64_t work_ = 0;
};

/// Returns a random board whose shortest win takes exactly `throws` throws, even if the rules allow fewer.
/// Exits with status 2 if it finds none.
inline Board draw_needing(int throws, const Shape& shape, kit::Random& random) {
    for (int attempt = 0; attempt < 100'000; ++attempt) {
        const Board board = shape.draw(random);
        // The limit grows step by step, because a shallow search rules out most boards cheaply.
        int limit = 1;
        while (limit <= throws && TextbookSearch(board, limit).fewest_throws() > limit) ++limit;
        if (limit == throws) return board;
    }
    std::fprintf(stderr, "found no board of this shape that needs %d throws; try a larger one\n", throws);
    std::exit(2);
}

}  // namespace generator
