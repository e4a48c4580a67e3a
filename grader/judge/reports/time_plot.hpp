#pragma once

#include "judge/reports/report.hpp"

namespace grader::judge {

/// Inline SVG: a bar for each submission's slowest test, against the time limit and its margins. Empty if no
/// submission ran.
std::string render_time_plot(const ProblemReport& problem);

}  // namespace grader::judge
