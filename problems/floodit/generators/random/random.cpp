// This generator prints random boards. With a chance of `clumping` percent, a cell repeats the colour above
// it or to its left.
// Its arguments are seed, boards, clumping, and the ranges side and colours.
#include "board.hpp"
#include "kit.hpp"

int main(int argc, char** argv) {
    using namespace generator;
    const kit::Arguments arguments(argc, argv);
    const kit::Range side = arguments.range("side", 1, max_side);
    const kit::Range colours = arguments.range("colours", 1, colour_count);
    const int clumping = arguments.integer<int>("clumping", 0, 100);
    kit::Random random(arguments.integer("seed"));

    for (int left = arguments.integer<int>("boards", 1, max_boards); left > 0; --left) {
        const int in_use = colours.draw<int>(random);
        Board board = paint(side.draw<int>(random), [&](int, int) { return random.below(in_use); });
        for (int row = 1; row < board.side; ++row) {
            for (int column = 1; column < board.side; ++column) {
                if (!random.chance(clumping)) continue;
                board.colours[row][column] =
                    random.chance(50) ? board.colours[row - 1][column] : board.colours[row][column - 1];
            }
        }
        print(recoloured(board, random));
    }
    print_end_marker();
}
