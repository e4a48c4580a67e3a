#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace grader::authoring {

/// Holds the questions that the shrinker may ask about an input. Both functions are called from several
/// threads.
struct ShrinkOracle {
    /// This is null if there is no validator. Then only the reductions that the input's shape makes evident
    /// are tried.
    std::function<bool(const std::string&)> is_valid;
    /// This function is called only with valid inputs.
    std::function<bool(const std::string&)> fails;
    unsigned threads = 1;
    /// The shrinker checks this token itself, because it can work on a large input for long without asking a
    /// question.
    std::stop_token stop{};
};

/// Makes a failing `input` as small as it can. Datasets, lines, tokens and characters are dropped, with the
/// counts that announce them lowered to match, and then numbers are made smaller. The result is the same for
/// any number of threads. If the oracle throws or is stopped, `input` holds the smallest failing input so
/// far.
void shrink_input(std::string& input, const ShrinkOracle& oracle);

}  // namespace grader::authoring
