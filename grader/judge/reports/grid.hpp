#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// A table with a row for each submission and a column for each test. Its page needs grid.css and grid.js.
std::string render_grid(const ProblemReport& problem);

/// The test's verdict and measurements on one line, then its message and, if wanted, its excerpts.
std::string account_of(const problem::TestResult& test, bool with_excerpts);

}  // namespace grader::judge
