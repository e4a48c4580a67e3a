// This file defines a curling board for the generators, and draws and prints boards.
#pragma once

#include <cstdio>

#include "kit.hpp"

namespace generator {

inline constexpr int max_boards = 100;
inline constexpr int max_side = 20;
inline constexpr int max_throws = 10;

enum Content : char { vacant, block, start, goal };

struct Board {
    int width = 0;
    int height = 0;
    /// The cells are stored row after row.
    Content cells[max_side * max_side] = {};

    int area() const { return width * height; }
};

/// A Shape holds the generator's ranges `width`, `height` and `blocks`, and draws random boards from them.
/// `blocks` is the chance in percent that a cell is a block. Each board draws its own three values.
class Shape {
public:
    explicit Shape(const kit::Arguments& arguments)
        : width_(arguments.range("width", 2, max_side)),
          height_(arguments.range("height", 1, max_side)),
          blocks_(arguments.range("blocks", 0, 100)) {}

    Board draw(kit::Random& random) const {
        Board board;
        board.width = width_.draw<int>(random);
        board.height = height_.draw<int>(random);
        const int percent = blocks_.draw<int>(random);
        for (int cell = 0; cell < board.area(); ++cell)
            board.cells[cell] = random.chance(percent) ? block : vacant;
        const int start_cell = random.below(board.area());
        const int distance = random.between<int>(1, board.area() - 1);
        board.cells[start_cell] = start;
        board.cells[(start_cell + distance) % board.area()] = goal;
        return board;
    }

private:
    kit::Range width_;
    kit::Range height_;
    kit::Range blocks_;
};

inline void print(const Board& board) {
    std::printf("%d %d\n", board.width, board.height);
    for (int cell = 0; cell < board.area(); ++cell) {
        std::printf("%d%c", board.cells[cell], (cell + 1) % board.width == 0 ? '\n' : ' ');
    }
}

inline void print_end_marker() {
    std::puts("0 0");
}

}  // namespace generator
