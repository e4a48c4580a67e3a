// This file defines a Flood-it board for the generators, and makes and prints boards.
#pragma once

#include <cstdio>

#include "bounds.hpp"
#include "kit.hpp"

namespace generator {

inline constexpr int colour_count = 6;

struct Board {
    int side = 0;
    int colours[max_side][max_side] = {};
};

/// Returns a board with `colour_at(row, column)` in each cell. The calls are made row by row, left to right.
template <typename ColourAt>
Board paint(int side, ColourAt colour_at) {
    Board board{.side = side};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) board.colours[row][column] = colour_at(row, column);
    }
    return board;
}

/// Returns the board with its colours permuted at random, so that no colour is special.
inline Board recoloured(const Board& board, kit::Random& random) {
    int names[colour_count] = {};
    for (int colour = 0; colour < colour_count; ++colour) {
        const int other = random.between<int>(0, colour);
        names[colour] = names[other];
        names[other] = colour;
    }
    return paint(board.side, [&](int row, int column) { return names[board.colours[row][column]]; });
}

inline void print(const Board& board) {
    std::printf("%d\n", board.side);
    for (int row = 0; row < board.side; ++row) {
        for (int column = 0; column < board.side; ++column) {
            std::printf("%d%c", board.colours[row][column], column + 1 == board.side ? '\n' : ' ');
        }
    }
}

inline void print_end_marker() {
    std::puts("0");
}

}  // namespace generator
