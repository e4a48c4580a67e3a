// Accepts any shortest win. It replays the throws, and takes only their number from the answer file.
#include "output_validator.hpp"
#include "rink.hpp"

namespace {

using namespace checker;

constexpr int max_throws = 10;
constexpr int no_win = -1;

/// Reads one board's answer. Returns the number of throws once they are seen to win, or `no_win`.
int replay(OutputReader& reader, Rink rink) {
    const int throws = reader.number("a number of throws", no_win, max_throws);
    if (throws == 0) reader.reject("a win takes at least one throw");
    for (int number = 1; number <= throws; ++number) {
        const std::string name = "throw " + std::to_string(number);
        const char direction = reader.symbol("U, D, L or R for " + name, "UDLR");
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

/// The answer file is held to the same rules, but a fault in it is not the submission's.
int replay_answer(OutputReader& answer, const Rink& rink) {
    try {
        return replay(answer, rink);
    } catch (const WrongAnswer& fault) {
        throw std::runtime_error(std::string("the answer file is wrong: ") + fault.what());
    }
}

std::string check_paths(Test& test) {
    OutputReader answer(test.answer);
    int boards = 0;
    while (const int width = test.input_number()) {
        const Rink rink(test, width);
        const std::string board = "board " + std::to_string(++boards);
        answer.enter(board);
        test.output.enter(board);
        const int fewest = replay_answer(answer, rink);
        const int throws = replay(test.output, rink);
        if (throws == fewest) continue;

        const std::string best = "the shortest win has length " + std::to_string(fewest);
        if (throws == no_win) test.output.reject("found -1, but " + best);
        if (fewest == no_win || throws < fewest)
            throw std::runtime_error(board + ": the output is better than the answer file");
        test.output.reject("wins in " + std::to_string(throws) + " throws, but " + best);
    }
    test.output.end_of_output();
    return "every win is a shortest one";
}

}  // namespace

int main(int argc, char** argv) {
    return checker::run(argc, argv, check_paths);
}
