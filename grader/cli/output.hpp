// Results go to standard output. Progress, warnings and errors go to standard error.
#pragma once

#include <string_view>
#include <vector>

#include "cli/cli.hpp"
#include "judge/reports/report.hpp"

namespace grader::cli {

void print(std::string_view text);
/// Prints to standard error. A failure is ignored, since there is nowhere left to report it.
void print_aside(std::string_view text);

/// Prints to standard error. With -q, the warnings are left out.
void print_diagnostics(const std::vector<Diagnostic>& diagnostics);

Style output_style();

}  // namespace grader::cli
