// This checker accepts any moves that finish every board. With the flag `scored`, it also scores them against
// the greedy baseline. A pass-fail group must not have the flag, because the format allows no score there.
#include "canvas.hpp"
#include "kit.hpp"

namespace {

using namespace checker;

constexpr int max_moves = 400;
/// A submission earns full marks if it saves one in this many of the baseline's moves.
constexpr int moves_per_saving = 5;

int baseline_moves(Canvas canvas) {
    int moves = 0;
    for (; canvas.cells_outside_region() > 0; ++moves) {
        Canvas best = canvas;
        for (int colour = 0; colour < colour_count; ++colour) {
            Canvas painted = canvas;
            painted.play(colour);
            if (painted.cells_outside_region() < best.cells_outside_region()) best = painted;
        }
        canvas = best;
    }
    return moves;
}

/// Reads one board's moves, and returns their number. Moves that do not finish the board are rejected.
int submitted_moves(kit::Tokens& output, Canvas canvas) {
    const int moves = output.integer<int>("a number of moves", 0, max_moves);
    for (int move = 1; move <= moves; ++move)
        canvas.play(
            output.integer<int>("move " + std::to_string(move) + " as a colour", 0, colour_count - 1));
    if (const std::size_t left = canvas.cells_outside_region(); left > 0)
        output.reject("the region lacks " + std::to_string(left) + " of the cells after the last move");
    return moves;
}

/// Returns a whole percentage, so that the score is exact in decimal.
int percent_earned(int moves, int baseline) {
    const int saved = baseline - moves;
    if (moves_per_saving * saved >= baseline) return 100;
    return saved > 0 ? 100 * moves_per_saving * saved / baseline : 0;
}

}  // namespace

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    const bool is_scored = judge.flags == std::vector<std::string>{"scored"};
    if (!is_scored && !judge.flags.empty()) judge.input.reject("the only flag for it is \"scored\"");

    int moves = 0;
    int baseline = 0;
    int boards = 0;
    while (const int side = judge.input.integer<int>("n")) {
        const Canvas canvas(judge, side);
        judge.output.enter("board " + std::to_string(++boards));
        moves += submitted_moves(judge.output, canvas);
        baseline += baseline_moves(canvas);
    }
    const std::string message = kit::text_of(moves, "moves against the baseline's", baseline);
    if (is_scored) judge.accept_with_multiplier(percent_earned(moves, baseline) / 100.0, message);
    judge.accept(message);
}
