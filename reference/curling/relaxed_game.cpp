#include "relaxed_game.hpp"

#include "widest_vectors.hpp"

namespace curling {
namespace {

using Stage = RelaxedGame::Stage;

// Each slide function finds the cells that stones enter when they move in one direction for as long as the
// cells are open.

Row slide_right(Row stones, Row open) {
    // The carry of the addition runs to the end of each open stretch.
    const Row first = stones << 1 & open;
    return (((open + first) ^ open) | first) & open;
}

Row slide_left(Row stones, Row open) {
    // Each round doubles the stride, and shrinks `open` to the cells that end an open stretch of that length.
    Row entered = stones >> 1 & open;
#pragma GCC unroll 5
    for (int doubling = 0; doubling < 5; ++doubling) {
        entered |= entered >> (1 << doubling) & open;
        open &= open >> (1 << doubling);
    }
    return entered;
}

void slide_every_way(Stage& stage) {
    auto& [stones, open_in_row, open_in_column, entered] = stage;
    Row rising = 0;
    Row falling = 0;
    entered[up][max_side] = entered[down][-1] = 0;
#pragma GCC unroll 20
    for (int row = 0; row < max_side; ++row) {
        entered[down][row] = falling &= open_in_column[row];
        falling |= stones[row];
    }
#pragma GCC unroll 20
    for (int row = max_side - 1; row >= 0; --row) {
        entered[up][row] = rising &= open_in_column[row];
        rising |= stones[row];
    }
    for (int row = 0; row < max_side; ++row) {
        entered[left][row] = slide_left(stones[row], open_in_row[row]);
        entered[right][row] = slide_right(stones[row], open_in_row[row]);
    }
}

/// Without `__restrict`, the loop would not compile to vector instructions.
void hit_blocks(const CellSet& blocks, const Stage& two_back, const Stage& before, Stage& __restrict after) {
    const auto& entered = before.entered;
    for (int row = 0; row < max_side; ++row) {
        after.stones[row] = (entered[up][row] & blocks[row - 1]) | (entered[down][row] & blocks[row + 1]) |
                            (entered[left][row] & blocks[row] << 1) |
                            (entered[right][row] & blocks[row] >> 1);
        const Row hit_in_row = blocks[row] & (entered[left][row] >> 1 | entered[right][row] << 1);
        const Row hit_in_column = blocks[row] & (entered[up][row + 1] | entered[down][row - 1]);
        after.open_in_row[row] = before.open_in_row[row] | hit_in_row | two_back.open_in_column[row];
        after.open_in_column[row] = before.open_in_column[row] | hit_in_column | two_back.open_in_row[row];
    }
}

}  // namespace

RelaxedGame::RelaxedGame(const Board& board) : board_(board) {
    stages_[0].stones = {};
    stages_[0].stones.flip(board.start);
    stages_[0].open_in_row = stages_[0].open_in_column = board.vacant;
}

WITH_WIDEST_VECTORS bool RelaxedGame::advance() {
    Stage& stage = stages_[throws_];
    const Stage& two_back = stages_[throws_ < 2 ? 0 : throws_ - 2];
    if (throws_ > 0) hit_blocks(board_.blocks, two_back, stages_[throws_ - 1], stage);
    ++throws_;
    slide_every_way(stage);

    Row entered_in_goal_row = 0;
    for (const CellSet& cells : stage.entered) entered_in_goal_row |= cells[board_.goal.row];
    return (entered_in_goal_row >> board_.goal.column & 1U) != 0;
}

}  // namespace curling
