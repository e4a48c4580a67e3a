// This file computes digests of everything that a judgement depends on, so that a stored judgement can be
// reused.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// Returns a digest of the problem's settings, the content of its tests, its programs with their toolchains,
/// and this machine.
Digest fingerprint_of(const problem::Problem& problem, const JudgeContext& context,
                      const std::stop_token& stop);

/// Returns a digest of the submission's files and its language's recipe and toolchain, but not of its name.
/// Returns nothing if the language is unknown or does not work on this machine.
std::optional<Digest> fingerprint_of(const runner::Submission& submission, const JudgeContext& context,
                                     const std::stop_token& stop);

/// Returns whether the judgement may be stored: it has no judge error, and the machine paused or killed none
/// of its runs.
bool is_worth_keeping(const problem::Judgement& judgement);

}  // namespace grader::judge
