#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Returns inline SVG that plots each submission's slowest test against the time limit and its margins.
/// Returns "" if no submission ran.
std::string render_time_plot(const ProblemReport& problem);

}  // namespace grader::judge
