// This interactor plays the balance. It writes the submission's input, and reads the submission's output.
#include <cstdlib>

#include "kit.hpp"

namespace {

int weighings_allowed(int stones) {
    int weighings = 0;
    for (int outcomes = 1; outcomes < stones; outcomes *= 3) ++weighings;
    return weighings;
}

/// Reads the rest of a weighing, and returns the reply.
std::string weigh(kit::Tokens& submission, int stones, int heavy) {
    const int left = submission.integer<int>("the left pan's first stone", 1, stones);
    const int right = submission.integer<int>("the right pan's first stone", 1, stones);
    const int count = submission.integer<int>("a number of stones per pan", 1, stones);
    if (left + count - 1 > stones || right + count - 1 > stones)
        submission.reject("a pan goes past the last stone");
    if (std::abs(left - right) < count) submission.reject("a stone is on both pans");

    if (left <= heavy && heavy < left + count) return "left";
    if (right <= heavy && heavy < right + count) return "right";
    return "equal";
}

void play_round(kit::Judge& judge, int stones, int heavy) {
    kit::Tokens& submission = judge.output;
    judge.tell(stones);
    const int allowed = weighings_allowed(stones);
    for (int used = 0; submission.choice("a command", {"?", "!"}) == "?"; ++used) {
        if (used == allowed)
            submission.reject("more weighings than the " + std::to_string(allowed) + " allowed");
        judge.tell(weigh(submission, stones, heavy));
    }
    const int named = submission.integer<int>("a stone", 1, stones);
    if (named != heavy)
        submission.reject("named stone " + std::to_string(named) + ", but the heavy one is " +
                          std::to_string(heavy));
}

}  // namespace

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    const int rounds = judge.input.integer<int>("rounds");
    judge.tell(rounds);
    for (int round = 1; round <= rounds; ++round) {
        const int stones = judge.input.integer<int>("stones");
        const int heavy = judge.input.integer<int>("heavy stone");
        judge.output.enter("round " + std::to_string(round));
        play_round(judge, stones, heavy);
    }
    judge.accept("found every heavy stone");
}
