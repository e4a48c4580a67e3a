// This checker accepts a best choice. With the flag `partial`, a worse choice earns a share of the points.
// Samples and pass-fail groups must not have the flag, because the format allows no score there.
#include "kit.hpp"

namespace {

/// Reads a choice from the answer or the output, and returns its sum. Change this to measure your outputs.
kit::Int chosen_sum(kit::Tokens& tokens, const std::vector<kit::Int>& values) {
    kit::Int sum = 0;
    bool took_previous = false;
    for (const kit::Int value : values) {
        const bool takes = tokens.integer("a choice", 0, 1) == 1;
        if (takes && took_previous) tokens.reject("two neighbours are chosen");
        if (takes) sum += value;
        took_previous = takes;
    }
    return sum;
}

}  // namespace

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    std::vector<kit::Int> values(judge.input.integer<std::size_t>("n"));
    for (kit::Int& value : values) value = judge.input.integer("a");
    const kit::Int best = chosen_sum(judge.answer, values);
    const kit::Int sum = chosen_sum(judge.output, values);

    const std::string message = kit::text_of("the sum is", sum, "and the best is", best);
    if (sum > best) judge.answer.reject(message);
    if (judge.flags != std::vector<std::string>{"partial"}) {
        if (sum < best) judge.reject(message);
        judge.accept(message);
    }
    const double share = sum == best ? 1 : double(std::max(sum, 0LL)) / double(std::max(best, 1LL));
    judge.accept_with_multiplier(share, message);
}
