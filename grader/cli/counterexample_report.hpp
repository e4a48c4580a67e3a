// This header shows an input that breaks a program, for `stress` and `mutate`.
#pragma once

#include <string>

#include "authoring/stress/stress.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {

/// Shows the verdict, the input, the expected and the actual output, and where the input came from.
std::string render_counterexample(const authoring::Counterexample& found, const Style& style);

/// `saved` is the path under which --save added the input to the package, or else empty.
json::value json_of(const authoring::Counterexample& found, const fs::path& saved);

}  // namespace grader::cli
