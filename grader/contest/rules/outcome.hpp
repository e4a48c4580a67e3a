// This file reduces a judgement to the Outcome that a contest's scoreboard needs.
#pragma once

#include "contest/rules/records.hpp"
#include "problem/problem.hpp"

namespace grader::contest {

/// Under IOI scoring, solving a pass-fail problem gives this many points.
inline constexpr std::int64_t default_worth = 100;

Outcome outcome_of(const problem::Problem& problem, const problem::Judgement& judgement);

}  // namespace grader::contest
