// This file completes an exercise by running its reference solution, and verifies an exercise.
#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

/// Gives a loaded exercise its tests, and does nothing to any other package. The reference solution's run
/// says which unit tests exist, what the cases that leave it open must print, and which tests need more time.
/// Throws InputError if a requirement is not installed, or the solution fails a test.
void prepare_exercise(problem::Package& package, const judge::JudgeContext& context,
                      const std::stop_token& stop);

/// Checks that the solution passes in each of several runs, and that the starter code and the wrong solutions
/// lose points. Fills in the report's findings and submissions.
void verify_exercise(const problem::Package& package, const judge::Policy& policy,
                     judge::ProblemReport& report, const judge::JudgeContext& context,
                     judge::Observer& observer, const std::stop_token& stop);

}  // namespace grader::authoring
