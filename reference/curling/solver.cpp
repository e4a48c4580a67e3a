#include "solver.hpp"

#include <bit>

#include "debts.hpp"
#include "relaxed_game.hpp"
#include "widest_vectors.hpp"

namespace curling {
namespace {

/// A set of directions, with one bit for each.
using Directions = unsigned;

Cell moved(Cell cell, Direction direction, int squares) {
    static constexpr std::array<Cell, 4> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    return {cell.row + squares * steps[direction].row, cell.column + squares * steps[direction].column};
}

/// Searches depth first from the last throw to the first, through positions that the relaxed game allows.
///
/// Two rules make the search exact. A block that a later throw hits is still standing, so the stone can
/// neither cross it nor hit it. Any other block that the stone crosses is owed, so an earlier throw must hit
/// it.
class BackwardSearch {
public:
    BackwardSearch(const Board& board, const RelaxedGame& relaxed)
        : board_(board), relaxed_(relaxed), unused_(board.blocks) {}

    /// Returns a sequence that wins on throw number `throws`, if there is one. No shorter sequence may exist,
    /// because the search does not check whether earlier throws cross the goal.
    std::optional<std::string> find(int throws) {
        for (Directions rest = ways_into(board_.goal, throws); rest != 0; rest &= rest - 1) {
            if (can_enter(board_.goal, first_of(rest), throws, {}))
                return std::string(moves_.begin(), moves_.begin() + throws);
        }
        return std::nullopt;
    }

private:
    static Direction first_of(Directions directions) {
        return static_cast<Direction>(std::countr_zero(directions));
    }

    /// Returns whether throw number `number` can carry the stone into `cell`. The throw's possible starting
    /// cells are tried from the nearest to the farthest.
    WITH_WIDEST_VECTORS bool can_enter(Cell cell, Direction direction, int number, Debts debts) {
        const RelaxedGame::Stage& before = relaxed_.after(number - 1);
        do {
            cell = moved(cell, direction, -1);
            if (board_.blocks.contains(cell)) {
                if (!unused_.contains(cell)) return false;
                if (!owed_.contains(cell)) return can_enter_on_credit(cell, direction, number, debts);
            }
            if (before.stones.contains(cell) && can_rest(cell, number - 1, debts)) {
                moves_[static_cast<std::size_t>(number) - 1] = "UDLR"[direction];
                return true;
            }
        } while (before.entered[direction].contains(cell));
        return false;
    }

    /// Adds `block` to the debts, and resumes can_enter() at the cell just ahead of the block.
    bool can_enter_on_credit(Cell block, Direction direction, int number, Debts debts) {
        debts = debts.with(relaxed_.first_throw_to_hit(block));
        if (!debts.payable_in(number - 1)) return false;
        owed_.flip(block);
        const bool found = can_enter(moved(block, direction, 1), direction, number, debts);
        owed_.flip(block);
        return found;
    }

    /// Returns whether the first `throws` throws can hit all the owed blocks and leave the stone on `cell`.
    bool can_rest(Cell cell, int throws, Debts debts) {
        if (throws == 0) return true;
        for (Directions rest = ways_into(cell, throws) & unused_beside(cell); rest != 0; rest &= rest - 1) {
            const Cell block = moved(cell, first_of(rest), 1);
            const Debts left_over =
                owed_.contains(block) ? debts.without(relaxed_.first_throw_to_hit(block)) : debts;
            if (!left_over.payable_in(throws - 1)) continue;
            unused_.flip(block);
            const bool found = can_enter(cell, first_of(rest), throws, left_over);
            unused_.flip(block);
            if (found) return true;
        }
        return false;
    }

    /// Returns the directions in which throw number `number` of the relaxed game enters `cell`.
    Directions ways_into(Cell cell, int number) const {
        const auto& entered = relaxed_.after(number - 1).entered;
        const int row = cell.row;
        return in_column(cell.column, entered[up][row], entered[down][row], entered[left][row],
                         entered[right][row]);
    }

    Directions unused_beside(Cell cell) const {
        const int row = cell.row;
        return in_column(cell.column, unused_[row - 1], unused_[row + 1], unused_[row] << 1,
                         unused_[row] >> 1);
    }

    /// Takes a row for each direction, and returns the directions whose row contains `column`.
    static Directions in_column(int column, Row for_up, Row for_down, Row for_left, Row for_right) {
        return (for_up >> column & 1U) << up | (for_down >> column & 1U) << down |
               (for_left >> column & 1U) << left | (for_right >> column & 1U) << right;
    }

    const Board& board_;
    const RelaxedGame& relaxed_;
    /// These are the blocks that no later throw hits.
    CellSet unused_;
    /// These are the blocks that a later throw crosses.
    CellSet owed_{};
    std::array<char, max_throws> moves_{};
};

}  // namespace

WITH_WIDEST_VECTORS std::optional<std::string> solve(const Board& board) {
    RelaxedGame relaxed(board);
    BackwardSearch search(board, relaxed);
    for (int throws = 1; throws <= max_throws; ++throws) {
        if (!relaxed.advance()) continue;
        if (auto moves = search.find(throws)) return moves;
    }
    return std::nullopt;
}

}  // namespace curling
