// Results go to standard output; progress, warnings and errors go to standard error.
#pragma once

#include <string_view>

#include "cli/cli.hpp"
#include "judge/reports/report.hpp"

namespace grader::cli {

void print(std::string_view text);
/// Never fails, since there is nowhere left to say so.
void print_aside(std::string_view text);

/// To standard error. With -q, only the errors.
void print_diagnostics(const std::vector<Diagnostic>& diagnostics, const Options& options);

Style output_style();

}  // namespace grader::cli
