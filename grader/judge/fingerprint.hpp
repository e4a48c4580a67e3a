// Digests of all that a judgement depends on, for those who keep judgements.
#pragma once

#include "judge/judge.hpp"

namespace grader::judge {

/// With the content of its tests, the toolchains of its programs, and this machine.
Digest fingerprint_of(const problem::Problem& problem, const JudgeContext& context,
                      const std::stop_token& stop);

/// With its language's recipe and toolchain, but not its name. Nothing if its language does not work here.
std::optional<Digest> fingerprint_of(const runner::Submission& submission, const JudgeContext& context,
                                     const std::stop_token& stop);

/// Whether it says something of the submission, and not of a fault or a hiccup of the machine.
bool is_worth_keeping(const problem::Judgement& judgement);

}  // namespace grader::judge
