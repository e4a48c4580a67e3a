// Many time limits assume PyPy, while many programs need CPython. So a program that is too slow under its own
// runtime is judged again under the faster one that its recipe names.
#pragma once

#include <functional>
#include <stop_token>

#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// Whether `second` passes every test that `first` passes, and gets further on one for which `first` was too
/// slow.
bool improves_on(const problem::Judgement& second, const problem::Judgement& first);

/// `first`, or else the judgement that `judge_again` gives under the faster runtime, if that improves on it.
problem::Judgement with_faster_runtime(
    problem::Judgement first, runner::Submission submission,
    const std::function<problem::Judgement(const runner::Submission&)>& judge_again,
    runner::Languages& languages, const std::stop_token& stop);

}  // namespace grader::judge
