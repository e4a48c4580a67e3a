// This file judges for teams and students, who must never get a verdict that the machine caused.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// Calls judge() up to three times, until there is no judge error and no run was paused or killed. If that
/// never happens, the verdict is JE. The exception is a program that is killed on every try: it is assumed to
/// kill itself, and keeps its verdict.
problem::Judgement judge_with_retries(const problem::Problem& problem, const runner::Submission& submission,
                                      const Policy& policy, const JudgeContext& context,
                                      const std::stop_token& stop);

}  // namespace grader::judge
