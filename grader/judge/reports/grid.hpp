#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Returns an HTML table with a row for each submission and a column for each test. The page needs grid.css
/// and grid.js.
std::string render_grid(const ProblemReport& problem);

/// Describes a test's result: the verdict and measurements on one line, then the message, then the excerpts
/// if they are asked for.
std::string account_of(const problem::TestResult& test, bool with_excerpts);

}  // namespace grader::judge
