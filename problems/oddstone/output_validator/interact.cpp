// Plays the balance. What it prints is the submission's input, and what it reads is the submission's output.
#include <csignal>
#include <cstdlib>

#include "output_validator.hpp"

namespace {

using namespace checker;

/// Unflushed, a line would leave both sides waiting for each other.
void tell(const std::string& line) {
    std::cout << line << '\n' << std::flush;
}

int weighings_allowed(int stones) {
    int weighings = 0;
    for (int outcomes = 1; outcomes < stones; outcomes *= 3) ++weighings;
    return weighings;
}

/// Reads the rest of a weighing, and returns the reply.
std::string weigh(OutputReader& submission, int stones, int heavy) {
    const int left = submission.number("the left pan's first stone", 1, stones);
    const int right = submission.number("the right pan's first stone", 1, stones);
    const int count = submission.number("a number of stones per pan", 1, stones);
    if (left + count - 1 > stones || right + count - 1 > stones)
        submission.reject("a pan goes past the last stone");
    if (std::abs(left - right) < count) submission.reject("a stone is on both pans");

    if (left <= heavy && heavy < left + count) return "left";
    if (right <= heavy && heavy < right + count) return "right";
    return "equal";
}

void play_round(OutputReader& submission, int stones, int heavy) {
    tell(std::to_string(stones));
    const int allowed = weighings_allowed(stones);
    for (int used = 0; submission.symbol("? or !", "?!") == '?'; ++used) {
        if (used == allowed)
            submission.reject("more weighings than the " + std::to_string(allowed) + " allowed");
        tell(weigh(submission, stones, heavy));
    }
    const int named = submission.number("a stone", 1, stones);
    if (named != heavy)
        submission.reject("named stone " + std::to_string(named) + ", but the heavy one is " +
                          std::to_string(heavy));
}

std::string play_rounds(Test& test) {
    const int rounds = test.input_number();
    tell(std::to_string(rounds));
    for (int round = 1; round <= rounds; ++round) {
        const int stones = test.input_number();
        const int heavy = test.input_number();
        test.output.enter("round " + std::to_string(round));
        play_round(test.output, stones, heavy);
    }
    test.output.end_of_output();
    return "found every heavy stone";
}

}  // namespace

int main(int argc, char** argv) {
    // A submission that has ended must not take the validator with it at the next reply.
    std::signal(SIGPIPE, SIG_IGN);
    return checker::run(argc, argv, play_rounds);
}
