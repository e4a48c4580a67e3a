#pragma once

#include "contest/service.hpp"

namespace grader::contest {

/// Returns the problem's name from problems.yaml, or else from its package.
std::string title_of(jobs::ProblemStore& problem_store, const ContestProblem& problem);

/// Returns the compiler's messages, as far as the team may see them. The text is empty unless the current
/// verdict is a compile error.
std::string compile_errors_of(Service& service, Id submission_id);

/// Returns text such as "2 solved, 47 min" or "130 points".
std::string total_text(const Total& total, Scoring scoring);

/// Returns a CSV table with a row for each ranked team. docs/commands/serve.md lists the columns.
std::string results_csv(const ContestState& state, const Scoreboard& scoreboard);

}  // namespace grader::contest
