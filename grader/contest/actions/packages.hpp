// From a problem's package to the problem store: tests generated, the time limit settled and the statement
// rendered.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "jobs/problem_store.hpp"
#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::contest {

/// Throws InputError.
void require_rankable(const problem::Package& package);

struct PreparedProblem {
    ContestProblem problem;
    /// Stands for the package's files and the limits that the contest sets.
    std::string fingerprint;
};

/// Gives nothing, and does little, if the fingerprint is `known`. With `verification`, it also does all that
/// `grader verify` does. Throws InputError.
std::optional<PreparedProblem> prepare_problem(jobs::ProblemStore& problem_store,
                                               const judge::JudgeContext& context,
                                               const ListedProblem& listed, const std::string& known,
                                               judge::Observer& observer, Diagnostics& diagnostics,
                                               const std::stop_token& stop,
                                               judge::ProblemReport* verification = nullptr);

/// Under IOI scoring, the most that it gives; unset where that is unbounded.
std::optional<Rational> max_score_of(const problem::Problem& problem);

/// Whether the package differs from the one with this fingerprint, or cannot be read.
bool has_changed(runner::Host& host, const ListedProblem& listed, const std::string& fingerprint);

inline std::string package_import_id(const std::string& problem_id) {
    return "package/" + problem_id;
}

}  // namespace grader::contest
