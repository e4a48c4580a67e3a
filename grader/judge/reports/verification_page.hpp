#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// What `verify --html` writes: for each problem its summary, findings, grid, times and statement.
std::string render_verification_page(const std::vector<ProblemReport>& problems,
                                     const SandboxReport& sandbox);

}  // namespace grader::judge
