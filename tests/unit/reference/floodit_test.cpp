// These tests compare the Flood-it solver with a brute force that shares no code with it.
#include <gtest/gtest.h>

#include <random>
#include <sstream>
#include <unordered_set>

#include "canvas.hpp"
#include "floodit/solver.hpp"

namespace {

using flood_test::Canvas;
using flood_test::random_canvas;

/// Searches breadth first over whole boards, and tries every colour at every step.
std::size_t fewest_moves_by_brute_force(const Canvas& canvas) {
    std::unordered_set<std::string> seen{canvas.cells};
    std::vector<Canvas> layer{canvas};
    for (std::size_t moves = 0;; ++moves) {
        std::vector<Canvas> next;
        for (const Canvas& position : layer) {
            if (position.is_one_colour()) return moves;
            for (char colour = '0'; colour <= '5'; ++colour) {
                Canvas painted = position;
                painted.play(colour);
                if (seen.insert(painted.cells).second) next.push_back(painted);
            }
        }
        layer = std::move(next);
    }
}

/// Solves the board, checks that the moves leave one colour, and returns the number of moves.
std::size_t solve_and_replay(const Canvas& canvas) {
    std::istringstream input(canvas.input());
    reference::TokenReader reader(input);
    const std::string moves = floodit::solve(floodit::read_board(reader).value());
    Canvas painted = canvas;
    for (const char colour : moves) painted.play(colour);
    EXPECT_TRUE(painted.is_one_colour()) << moves << " on\n" << canvas.input();
    return moves.size();
}

void check_random_canvases(int count, std::size_t side, unsigned colours) {
    std::mt19937 random(4007);
    for (int i = 0; i < count; ++i) {
        const Canvas canvas = random_canvas(random, side, colours);
        ASSERT_EQ(solve_and_replay(canvas), fewest_moves_by_brute_force(canvas)) << canvas.input();
    }
}

TEST(FlooditSolver, IsOptimalOnSmallBoards) {
    for (std::size_t side = 1; side <= 4; ++side) {
        for (unsigned colours = 1; colours <= 6; ++colours) check_random_canvases(50, side, colours);
    }
}

TEST(FlooditSolver, IsOptimalOnMediumBoards) {
    check_random_canvases(50, 5, 6);
    check_random_canvases(8, 6, 6);
    check_random_canvases(20, 7, 4);
}

TEST(FlooditSolver, IsOptimalOnFullSizeBoards) {
    check_random_canvases(50, 8, 2);
    check_random_canvases(50, 8, 3);
    check_random_canvases(10, 8, 4);
    check_random_canvases(1, 8, 6);
}

// Brute force is too slow for many boards of this size. Mirroring a board and renaming its colours keep the
// answer but change the order of the search, so wrong pruning would show as two different answers.
TEST(FlooditSolver, GivesTheSameAnswerForAMirroredAndRecolouredBoard) {
    std::mt19937 random(2495);
    for (int i = 0; i < 500; ++i) {
        const Canvas canvas = random_canvas(random, 8, 6);
        Canvas twin = canvas;
        for (std::size_t cell = 0; cell < 64; ++cell) {
            twin.cells[cell % 8 * 8 + cell / 8] = static_cast<char>('5' - canvas.cells[cell] + '0');
        }
        ASSERT_EQ(solve_and_replay(canvas), solve_and_replay(twin)) << canvas.input();
    }
}

TEST(FlooditSolver, HandlesSixtyFourPatches) {
    Canvas chequered{8, ""};
    for (int cell = 0; cell < 64; ++cell) chequered.cells += (cell / 8 + cell % 8) % 2 == 0 ? '2' : '5';
    EXPECT_EQ(solve_and_replay(chequered), 14U);
}

}  // namespace
