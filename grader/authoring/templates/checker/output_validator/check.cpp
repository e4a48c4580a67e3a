// This checker accepts any position of the largest value. Change it to check your problem's outputs.
#include "kit.hpp"

int main(int argc, char** argv) {
    kit::Judge judge(argc, argv);
    const kit::Int n = judge.input.integer("n");
    std::vector<kit::Int> values(static_cast<std::size_t>(n));
    for (kit::Int& value : values) value = judge.input.integer("a");

    // One function reads both the answer and the output. Give bounds for all that a submission prints.
    const auto value_chosen_by = [&](kit::Tokens& tokens) {
        return values[tokens.integer<std::size_t>("a position", 1, n) - 1];
    };
    const kit::Int best = value_chosen_by(judge.answer);
    const kit::Int found = value_chosen_by(judge.output);

    if (found > best) judge.answer.reject("the submission found a larger value");
    if (found < best) judge.reject(kit::text_of("chose", found, "but the largest value is", best));
    judge.accept("chose a largest value");
}
