// These tests compare the curling solver with a brute force that shares no code with it.
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <sstream>

#include "curling/solver.hpp"

namespace {

/// A Rink is a board that follows the rules in the problem's statement literally, one square at a time.
struct Rink {
    enum class Outcome { stopped, won, lost };

    int width = 0;
    int height = 0;
    /// Each cell is a digit, as in the input: '0' is empty, '1' a block, '2' the stone and '3' the goal. The
    /// rows follow one another.
    std::string cells;

    char& at(int row, int column) {
        return cells[static_cast<std::size_t>(row) * static_cast<std::size_t>(width) +
                     static_cast<std::size_t>(column)];
    }

    /// Throws the stone in the direction `move`. A forbidden throw, at an adjacent block, counts as lost.
    Outcome play(char move) {
        const int down = (move == 'D') - (move == 'U');
        const int right = (move == 'R') - (move == 'L');
        int row = static_cast<int>(cells.find('2')) / width;
        int column = static_cast<int>(cells.find('2')) % width;
        for (bool moved = false;; moved = true, row += down, column += right) {
            if (row + down < 0 || row + down == height || column + right < 0 || column + right == width)
                return Outcome::lost;
            char& ahead = at(row + down, column + right);
            if (ahead == '3') return Outcome::won;
            if (ahead == '1') {
                ahead = '0';
                return moved ? Outcome::stopped : Outcome::lost;
            }
            std::swap(ahead, at(row, column));
        }
    }

    std::string input() const {
        std::ostringstream text;
        text << width << ' ' << height;
        int written = 0;
        for (const char cell : cells) text << (written++ % width == 0 ? '\n' : ' ') << cell;
        text << "\n0 0\n";
        return text.str();
    }
};

/// Searches breadth first over whole boards. Returns -1 if ten throws are not enough.
int fewest_throws_by_brute_force(const Rink& rink) {
    std::set<std::string> layer{rink.cells};
    for (int throws = 1; throws <= 10; ++throws) {
        std::set<std::string> next;
        for (const std::string& cells : layer) {
            for (const char move : {'U', 'D', 'L', 'R'}) {
                Rink thrown{rink.width, rink.height, cells};
                const Rink::Outcome outcome = thrown.play(move);
                if (outcome == Rink::Outcome::won) return throws;
                if (outcome == Rink::Outcome::stopped) next.insert(thrown.cells);
            }
        }
        layer = std::move(next);
    }
    return -1;
}

bool wins_on_last_throw(Rink rink, const std::string& moves) {
    for (const char move : moves.substr(0, moves.size() - 1)) {
        if (rink.play(move) != Rink::Outcome::stopped) return false;
    }
    return rink.play(moves.back()) == Rink::Outcome::won;
}

std::optional<std::string> solve_rink(const Rink& rink) {
    std::istringstream input(rink.input());
    reference::TokenReader reader(input);
    return curling::solve(curling::read_board(reader).value());
}

/// Checks the solver's answer and replays its moves. Returns the answer.
int check_rink(const Rink& rink) {
    const std::optional<std::string> moves = solve_rink(rink);
    const int answer = moves ? static_cast<int>(moves->size()) : -1;
    EXPECT_EQ(answer, fewest_throws_by_brute_force(rink)) << rink.input();
    EXPECT_TRUE(!moves || wins_on_last_throw(rink, *moves)) << moves.value_or("") << " on\n" << rink.input();
    return answer;
}

/// Checks `count` random boards whose sides lie in the given range. Returns the set of their answers.
std::set<int> check_random_rinks(int count, std::size_t min_side, std::size_t max_side) {
    std::mt19937 random(2006);
    std::set<int> answers;
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
        const std::size_t width = std::max<std::size_t>(2, min_side + random() % (max_side - min_side + 1));
        const std::size_t height = min_side + random() % (max_side - min_side + 1);
        const std::size_t percent_blocks = 5 + random() % 70;
        std::string cells(width * height, '0');
        for (char& cell : cells) cell = random() % 100 < percent_blocks ? '1' : '0';
        const std::size_t start = random() % cells.size();
        cells[start] = '2';
        cells[(start + 1 + random() % (cells.size() - 1)) % cells.size()] = '3';
        answers.insert(check_rink({static_cast<int>(width), static_cast<int>(height), cells}));
    }
    return answers;
}

const std::set<int> every_curling_answer{-1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};

TEST(CurlingSolver, IsOptimalOnSmallBoards) {
    EXPECT_EQ(check_random_rinks(3000, 1, 7), every_curling_answer);
}

TEST(CurlingSolver, IsOptimalOnBoardsOfAnyShape) {
    EXPECT_EQ(check_random_rinks(400, 1, 20), every_curling_answer);
}

TEST(CurlingSolver, IsOptimalOnFullSizeBoards) {
    EXPECT_EQ(check_random_rinks(150, 20, 20), every_curling_answer);
}

TEST(CurlingSolver, AllowsTenThrowsButNotEleven) {
    EXPECT_EQ(solve_rink({12, 1, "201111111113"}), "RRRRRRRRRR");
    EXPECT_EQ(solve_rink({13, 1, "2011111111113"}), std::nullopt);
}

TEST(CurlingSolver, SlidesTheWholeLengthOfTheBoard) {
    const std::string gap(18, '0');
    EXPECT_EQ(solve_rink({20, 1, "2" + gap + "3"}), "R");
    EXPECT_EQ(solve_rink({20, 1, "3" + gap + "2"}), "L");
    EXPECT_EQ(solve_rink({2, 20, "20" + gap + gap + "30"}), "D");
    EXPECT_EQ(solve_rink({2, 20, "03" + gap + gap + "02"}), "U");
}

TEST(CurlingSolver, NeedsARunUpToHitABlock) {
    EXPECT_EQ(solve_rink({3, 1, "213"}), std::nullopt);
    EXPECT_EQ(solve_rink({5, 1, "31201"}), "RLL");
}

}  // namespace
