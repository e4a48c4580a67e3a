// Judging for those who must not be given a verdict that the machine caused: a team, or a student.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// Like judge(), but a judge error, or a run that was paused or killed, is tried up to three times. If that
/// does not help, the verdict is JE, except that a program which is killed every time is taken to do that
/// itself.
problem::Judgement judge_with_retries(const problem::Problem& problem, const runner::Submission& submission,
                                      const Policy& policy, const JudgeContext& context,
                                      const std::stop_token& stop);

}  // namespace grader::judge
