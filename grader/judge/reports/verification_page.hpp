#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Returns the page that `verify --html` writes. It has each problem's summary, findings, grid, times and
/// statement.
std::string render_verification_page(const std::vector<ProblemReport>& problems,
                                     const SandboxReport& sandbox);

}  // namespace grader::judge
