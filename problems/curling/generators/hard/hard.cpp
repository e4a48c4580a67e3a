// This generator searches for boards on which the textbook depth-first search visits as many positions as
// possible, up to `work` for each board.
// Its arguments are seed, boards, work, throws (10, or 11 for the answer -1), and the ranges width, height
// and blocks (in percent).
#include "hill_climb.hpp"
#include "textbook_search.hpp"

namespace {

using namespace generator;

/// Hill climbing is slow, so one climb yields a family of this many boards. The first board is the climb's
/// result, and each later board differs a little from the board before it.
constexpr int family_size = 34;
constexpr int changes_between_relatives = 4;
constexpr int trials_per_climb = 150;

void toggle_block(Board& board, kit::Random& random) {
    Content& cell = board.cells[random.below(board.area())];
    if (cell == vacant || cell == block) cell = cell == vacant ? block : vacant;
}

/// Returns a usable board that differs from `board` in a few cells and is about as hard. Returns `board`
/// itself if 20 attempts find none.
template <typename Try>
Board relative_of(const Board& board, kit::Random& random, Try trial_of) {
    const std::int64_t work = trial_of(board).work;
    for (int attempt = 0; attempt < 20; ++attempt) {
        Board relative = board;
        for (int i = 0; i < changes_between_relatives; ++i) toggle_block(relative, random);
        const Trial trial = trial_of(relative);
        if (trial.usable && trial.work >= work * 99 / 100) return relative;
    }
    return board;
}

}  // namespace

int main(int argc, char** argv) {
    const kit::Arguments arguments(argc, argv);
    const int boards = arguments.integer<int>("boards", 1, max_boards);
    const int throws = arguments.integer<int>("throws", max_throws, max_throws + 1);
    const std::int64_t work = arguments.integer("work", 1);
    const Shape shape(arguments);
    kit::Random random(arguments.integer("seed"));

    const auto change = [&](Board& board) { toggle_block(board, random); };
    const auto trial_of = [&](const Board& board) {
        const TextbookSearch search(board, max_throws);
        return Trial{.work = search.work(),
                     .usable = search.fewest_throws() == throws && search.work() <= work};
    };

    Board board;
    for (int made = 0; made < boards; ++made) {
        if (made % family_size == 0) {
            const Board first = draw_needing(throws, shape, random);
            board = hill_climb(first, work * 9 / 10, trials_per_climb * work, change, trial_of);
        } else {
            board = relative_of(board, random, trial_of);
        }
        print(board);
    }
    print_end_marker();
}
