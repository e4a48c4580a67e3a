#pragma once

#include "contest/service.hpp"

namespace grader::contest {

/// The problem's name in problems.yaml, or else in its package.
std::string title_of(jobs::ProblemStore& problem_store, const ContestProblem& problem);

/// As much as its team may see. Empty unless the verdict that counts is a compile error.
std::string compile_errors_of(Service& service, Id submission_id);

/// "2 solved, 47 min", or "130 points".
std::string total_text(const Total& total, Scoring scoring);

/// A row for each ranked team. docs/commands/serve.md lists the columns.
std::string results_csv(const ContestState& state, const Scoreboard& scoreboard);

}  // namespace grader::contest
