// This generator searches for boards on which the textbook IDA* search visits as many positions as possible,
// up to `work` for each board.
// Its arguments are seed, boards, side and work.
#include "hill_climb.hpp"
#include "kit.hpp"
#include "textbook_work.hpp"

int main(int argc, char** argv) {
    using namespace generator;
    constexpr int trials_per_climb = 60;

    const kit::Arguments arguments(argc, argv);
    const int side = arguments.integer<int>("side", 1, max_side);
    const std::int64_t work = arguments.integer("work", 100);
    kit::Random random(arguments.integer("seed"));

    const auto repaint_one_cell = [&](Board& board) {
        const int cell = random.below(side * side);
        board.colours[cell / side][cell % side] = random.below(colour_count);
    };
    const auto trial_of = [&](const Board& board) {
        const std::int64_t positions = TextbookWork(board, work).positions();
        return Trial{.work = positions, .usable = positions <= work};
    };

    for (int left = arguments.integer<int>("boards", 1, max_boards); left > 0;) {
        const Board board = paint(side, [&](int, int) { return random.below(colour_count); });
        if (!trial_of(board).usable) continue;
        print(hill_climb(board, work * 8 / 10, trials_per_climb * work, repaint_one_cell, trial_of));
        --left;
    }
    print_end_marker();
}
