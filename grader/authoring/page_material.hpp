#pragma once

#include "judge/judge.hpp"
#include "judge/reports/report.hpp"
#include "problem/package/package.hpp"

namespace grader::authoring {

/// Returns the package's problem with all its samples made. Throws InputError.
problem::Problem with_samples(const problem::Package& package, const judge::JudgeContext& context,
                              const std::stop_token& stop);

/// Adds to the report what only the HTML page shows: the list of tests, and the statement with its samples
/// and its warnings.
void add_page_material(const problem::Package& package, const judge::Policy& policy,
                       judge::ProblemReport& report, const judge::JudgeContext& context,
                       const std::stop_token& stop);

}  // namespace grader::authoring
