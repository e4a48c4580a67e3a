// This file writes the results of `verify` as the JUnit XML that CI services show.
#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Returns a suite for each problem, with one case for the package itself and one for each submission.
std::string render_junit(const std::vector<ProblemReport>& problems);

}  // namespace grader::judge
