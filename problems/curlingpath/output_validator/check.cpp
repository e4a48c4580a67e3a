// This checker accepts any shortest win. It replays the throws, and takes only their number from the answer.
#include "kit.hpp"
#include "rink.hpp"

namespace {

using namespace checker;

constexpr int max_throws = 10;
constexpr int no_win = -1;

/// Reads and replays one board's throws. Returns their number, or `no_win` if the text claims that no win
/// exists. Throws that do not win are rejected.
int replay(kit::Tokens& reader, Rink rink) {
    const int throws = reader.integer<int>("a number of throws", no_win, max_throws);
    if (throws == 0) reader.reject("a win takes at least one throw");
    for (int number = 1; number <= throws; ++number) {
        const std::string name = "throw " + std::to_string(number);
        const char direction = reader.choice("a direction for " + name, {"U", "D", "L", "R"})[0];
        const std::string account = name + " (" + direction + " from " + rink.stone_place() + ")";
        const Outcome outcome = rink.play(direction);
        if (outcome == Outcome::blocked) reader.reject(account + " is towards a block beside the stone");
        if (outcome == Outcome::left_the_board) reader.reject(account + " leaves the board");
        if (outcome == Outcome::won && number < throws) reader.reject(account + " wins, but is not the last");
        if (outcome == Outcome::stopped && number == throws)
            reader.reject(account + " is the last, but stops on " + rink.stone_place() + ", not on the goal");
    }
    return throws;
}

}  // namespace

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    int boards = 0;
    while (const int width = judge.input.integer<int>("w")) {
        const Rink rink(judge, width);
        const std::string board = "board " + std::to_string(++boards);
        judge.answer.enter(board);
        judge.output.enter(board);
        const int fewest = replay(judge.answer, rink);
        const int throws = replay(judge.output, rink);
        if (throws == fewest) continue;

        const std::string best = "the shortest win has length " + std::to_string(fewest);
        if (throws == no_win) judge.reject("found -1, but " + best);
        if (fewest == no_win || throws < fewest) judge.answer.reject("the output is better");
        judge.reject("wins in " + std::to_string(throws) + " throws, but " + best);
    }
    judge.accept("every win is a shortest one");
}
