// This file judges a program again under a faster runtime, if the program is too slow under its usual one and
// its language's recipe names a faster one. The reason is that many time limits assume PyPy, while many
// programs need CPython.
#pragma once

#include <functional>
#include <stop_token>

#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// Returns whether `second` passes every test that `first` passes, and gets further on a test for which
/// `first` was too slow.
bool improves_on(const problem::Judgement& second, const problem::Judgement& first);

/// Returns the judgement that `judge_again` gives under the faster runtime if that improves on `first`.
/// Otherwise returns `first`.
problem::Judgement with_faster_runtime(
    problem::Judgement first, runner::Submission submission,
    const std::function<problem::Judgement(const runner::Submission&)>& judge_again,
    runner::Languages& languages, const std::stop_token& stop);

}  // namespace grader::judge
