// This generator prints boards of coloured bands, which cycle through the colours. From one board to the
// next, the bands are diagonals, rows, columns, corners and rings. Diagonals in two colours make a
// chequerboard, where every cell is a region of its own.
// Its arguments are seed, boards, and the ranges side and colours.
#include <algorithm>

#include "board.hpp"
#include "kit.hpp"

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
    const kit::Arguments arguments(argc, argv);
    const int boards = arguments.integer<int>("boards", 1, max_boards);
    const kit::Range sides = arguments.range("side", 1, max_side);
    const kit::Range colours = arguments.range("colours", 1, colour_count);
    kit::Random random(arguments.integer("seed"));

    for (int made = 0; made < boards; ++made) {
        const int side = sides.draw<int>(random);
        const int cycle = colours.draw<int>(random);
        const auto colour_at = [&](int row, int column) {
            return band_of(made % pattern_count, side, row, column) % cycle;
        };
        print(recoloured(paint(side, colour_at), random));
    }
    print_end_marker();
}
