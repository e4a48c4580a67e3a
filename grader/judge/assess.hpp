// This file turns the way in which a run ended into a verdict.
#pragma once

#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// Returns the measurements of a run, and its verdict as far as that can be determined without checking the
/// output.
problem::TestResult assess(const runner::Program& program, const runner::ActionResult& outcome,
                           const runner::ToolLimits& limits);

/// Adds the end of the program's standard error to a wrong answer, and makes the verdict MLE if that text
/// reports a lack of memory. A thread can run out of memory and die while the program goes on to exit with 0.
void explain_by_errors(const runner::Program& program, const runner::RunOutcome& outcome,
                       const runner::ToolLimits& limits, problem::TestResult& result);

/// Inserts `note` as a line after the first line of the result's message.
void add_after_summary(problem::TestResult& result, const std::string& note);

/// Adds a hint to the message of a submission that failed, if its source's encoding may be the cause.
void name_assumed_encoding(problem::Judgement& judgement, const runner::Submission& submission,
                           const runner::Languages& languages);

}  // namespace grader::judge
