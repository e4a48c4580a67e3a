// How `stress` and `mutate` show an input that breaks a program.
#pragma once

#include <string>

#include "authoring/stress/stress.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

/// The verdict, the input, both outputs, and where the input comes from.
std::string render_counterexample(const authoring::Counterexample& found, const Style& style);

/// `saved` is empty unless it was added to the package.
json::value json_of(const authoring::Counterexample& found, const fs::path& saved);

}  // namespace grader::cli
