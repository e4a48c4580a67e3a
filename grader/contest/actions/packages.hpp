// This file puts a problem's package into the problem store. It generates the tests, determines the time
// limit and renders the statement.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "jobs/problem_store.hpp"
#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::contest {

/// Throws InputError if the problem is won by the lowest score, which the scoreboard cannot rank.
void require_rankable(const problem::Package& package);

/// Returns what is shown of a package: its title, statements, samples and attachments. The attachments' files
/// are put into the store. `problem` is the package's problem with all its tests.
jobs::StoredProblem stored_texts_of(const problem::Package& package, const problem::Problem& problem,
                                    const std::string& id, jobs::ProblemStore& problem_store,
                                    runner::Executor& executor, Diagnostics& diagnostics,
                                    const std::stop_token& stop);

struct PreparedProblem {
    ContestProblem problem;
    /// A digest of the package's files and of the limits that the contest sets.
    std::string fingerprint;
};

/// Stores the problem, or quickly returns nothing if its fingerprint equals `known`. If `verification` is
/// given, this also does everything that `grader verify` does. Throws InputError.
std::optional<PreparedProblem> prepare_problem(jobs::ProblemStore& problem_store,
                                               const judge::JudgeContext& context,
                                               const ListedProblem& listed, const std::string& known,
                                               judge::Observer& observer, Diagnostics& diagnostics,
                                               const std::stop_token& stop,
                                               judge::ProblemReport* verification = nullptr);

/// Returns the problem's highest score under IOI scoring, or nothing if the score is unbounded.
std::optional<Rational> max_score_of(const problem::Problem& problem);

/// Returns true if the package has another fingerprint or cannot be read.
bool has_changed(runner::Host& host, const ListedProblem& listed, const std::string& fingerprint);

inline std::string package_import_id(const std::string& problem_id) {
    return "package/" + problem_id;
}

}  // namespace grader::contest
