// This file computes what a judgement is worth in a contest.
#pragma once

#include "contest/rules/records.hpp"
#include "problem/problem.hpp"

namespace grader::contest {

/// The score of a pass-fail problem under IOI scoring.
inline constexpr std::int64_t default_worth = 100;

Outcome outcome_of(const problem::Problem& problem, const problem::Judgement& judgement);

}  // namespace grader::contest
