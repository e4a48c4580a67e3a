// This file makes trial runs, in which a submitter tries a program on the samples or on their own input. The
// submitter sees the results in full, so they must hold nothing secret.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// Returns whether the submitter may see a program's output. A program could print the files that the problem
/// adds to it, and those may hold secrets.
inline bool may_show_output(const problem::Problem& problem) {
    return problem.included.empty() && !problem.exercise;
}

/// Runs the submission on `input`, or on the samples if there is no input. An input is allowed only if
/// may_show_output(). The output for such an input is not checked, so AC then says only that the program
/// ended normally. Only Cancelled is thrown.
problem::Judgement try_out(const problem::Problem& problem, const runner::Submission& submission,
                           const std::optional<std::string>& input, const JudgeContext& context,
                           const std::stop_token& stop);

/// Returns the compile errors as the submitter may see them. If the problem adds files, these are only the
/// line numbers in the submitter's `own` files, because a program can make a compiler quote any file.
std::string shown_compile_errors(const std::string& message, const problem::Problem& problem,
                                 const Files& own);

}  // namespace grader::judge
