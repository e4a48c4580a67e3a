// Runs whose results go to the submitter in full, and so hold nothing that is not theirs to see.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// A program could print the files that the problem adds to it, which may hold secrets.
inline bool may_show_output(const problem::Problem& problem) {
    return problem.included.empty();
}

/// Runs the submission on the samples, or else on `input`, which needs may_show_output(). Nothing checks the
/// output for an input of one's own, so AC then says only that it ended well. Only Cancelled is thrown.
problem::Judgement try_out(const problem::Problem& problem, const runner::Submission& submission,
                           const std::optional<std::string>& input, const JudgeContext& context,
                           const std::stop_token& stop);

/// Unless may_show_output(), only the lines of `own` that it names: a program can make a compiler say
/// anything.
std::string shown_compile_errors(const std::string& message, const problem::Problem& problem,
                                 const Files& own);

}  // namespace grader::judge
