// Accepts any moves that finish every board. With the flag `scored`, it also scores them against the greedy
// baseline; a pass-fail group must go without, as the format allows no score there.
#include "canvas.hpp"
#include "output_validator.hpp"

namespace {

using namespace checker;

constexpr int max_moves = 400;
/// Saving one move in this many earns full marks.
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

/// Reads one board's moves, and returns their number once they are seen to finish it.
int submitted_moves(OutputReader& output, Canvas canvas) {
    const int moves = output.number("a number of moves", 0, max_moves);
    for (int move = 1; move <= moves; ++move)
        canvas.play(output.number("move " + std::to_string(move) + " as a colour", 0, colour_count - 1));
    if (const std::size_t left = canvas.cells_outside_region(); left > 0)
        output.reject("the region lacks " + std::to_string(left) + " of the cells after the last move");
    return moves;
}

/// In whole percent, so that the score is exact in decimal.
int percent_earned(int moves, int baseline) {
    const int saved = baseline - moves;
    if (moves_per_saving * saved >= baseline) return 100;
    return saved > 0 ? 100 * moves_per_saving * saved / baseline : 0;
}

std::string score_moves(Test& test) {
    const bool is_scored = test.flags == std::vector<std::string>{"scored"};
    if (!is_scored && !test.flags.empty()) throw std::runtime_error("the only flag is \"scored\"");

    int moves = 0;
    int baseline = 0;
    int boards = 0;
    while (const int side = test.input_number()) {
        const Canvas canvas(test, side);
        test.output.enter("board " + std::to_string(++boards));
        moves += submitted_moves(test.output, canvas);
        baseline += baseline_moves(canvas);
    }
    test.output.end_of_output();
    if (is_scored)
        test.write_feedback("score_multiplier.txt", std::to_string(percent_earned(moves, baseline) / 100.0));
    return std::to_string(moves) + " moves against the baseline's " + std::to_string(baseline);
}

}  // namespace

int main(int argc, char** argv) {
    return checker::run(argc, argv, score_moves);
}
