// These tests check that the beam search for large Flood-it boards finishes each board, and in few moves.
#include <gtest/gtest.h>

#include <sstream>

#include "canvas.hpp"
#include "floodbig/solver.hpp"
#include "floodit/solver.hpp"

namespace {

std::size_t beam_moves(flood_test::Canvas canvas) {
    std::istringstream input(canvas.input());
    reference::TokenReader reader(input);
    const std::string moves = floodbig::solve(*floodbig::read_board(reader));
    for (const char colour : moves) {
        EXPECT_FALSE(canvas.is_one_colour()) << input.str();
        canvas.play(colour);
    }
    EXPECT_TRUE(canvas.is_one_colour()) << input.str();
    return moves.size();
}

std::size_t exact_moves(const flood_test::Canvas& canvas) {
    std::istringstream input(canvas.input());
    reference::TokenReader reader(input);
    return floodit::solve(*floodit::read_board(reader)).size();
}

TEST(FloodbigSolver, FinishesBoardsOfEverySize) {
    std::mt19937 random(1);
    for (unsigned side = 1; side <= floodbig::max_side; ++side)
        EXPECT_LE(beam_moves(flood_test::random_canvas(random, side, 1 + side % 6)), 2 * side);
}

TEST(FloodbigSolver, IsWithinTwoPercentOfTheOptimumOnSmallBoards) {
    std::mt19937 random(2);
    std::size_t found = 0;
    std::size_t fewest = 0;
    for (int board = 0; board < 50; ++board) {
        const flood_test::Canvas canvas = flood_test::random_canvas(random, 8, 6);
        found += beam_moves(canvas);
        fewest += exact_moves(canvas);
    }
    EXPECT_GE(found, fewest);
    EXPECT_LE(100 * found, 102 * fewest);
}

TEST(FloodbigSolver, TakesOneDiagonalPerMoveWhenEveryCellIsAPatch) {
    constexpr std::size_t side = floodbig::max_side;
    flood_test::Canvas chequered{.side = side, .cells = ""};
    for (std::size_t cell = 0; cell < side * side; ++cell)
        chequered.cells += "01"[(cell / side + cell % side) % 2];
    EXPECT_EQ(beam_moves(chequered), 2 * side - 2);
}

}  // namespace
