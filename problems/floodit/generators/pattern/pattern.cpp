// Regular boards: in turn diagonals, rows, columns, corners and rings, whose bands cycle through the colours.
// Diagonals in two colours make a chequerboard, where every cell is a region of its own.
// Arguments: seed, boards, and the ranges side and colours.
#include <algorithm>

#include "arguments.hpp"
#include "board.hpp"

namespace {

enum Pattern { diagonals, rows, columns, corners, rings, pattern_count };

int band_of(int pattern, int side, int row, int column) {
    switch (pattern) {
        case diagonals: return row + column;
        case rows: return row;
        case columns: return column;
        case corners: return std::max(row, column);
        default: return std::min({row, column, side - 1 - row, side - 1 - column});
    }
}

}  // namespace

int main(int argc, char** argv) {
    using namespace generator;
    const Arguments arguments(argc, argv);
    const int boards = arguments.number("boards", 1, max_boards);
    const Range sides = arguments.range("side", 1, max_side);
    const Range colours = arguments.range("colours", 1, colour_count);
    Random random(arguments.number("seed"));

    for (int made = 0; made < boards; ++made) {
        const int side = sides.draw(random);
        const int cycle = colours.draw(random);
        const auto colour_at = [&](int row, int column) {
            return band_of(made % pattern_count, side, row, column) % cycle;
        };
        print(recoloured(paint(side, colour_at), random));
    }
    print_end_marker();
}
