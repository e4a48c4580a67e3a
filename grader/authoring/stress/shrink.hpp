#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace grader::authoring {

/// What the shrinker may ask about an input. Both are called from several threads.
struct ShrinkOracle {
    /// Null if nothing can tell. Only the cuts that the input's shape makes evident are then tried.
    std::function<bool(const std::string&)> is_valid;
    /// Asked only about valid inputs.
    std::function<bool(const std::string&)> fails;
    unsigned threads = 1;
    /// Guessing at a large input can go on for long without a question.
    std::stop_token stop{};
};

/// Makes `input`, which fails, as small as it can: datasets, lines, tokens and characters go while the counts
/// that announce them are lowered, and then numbers get smaller. The result is the same for any number of
/// threads. If the oracle throws or is stopped, `input` is the smallest so far.
void shrink_input(std::string& input, const ShrinkOracle& oracle);

}  // namespace grader::authoring
