// This file writes the JSON that other programs rely on, so a field may be added but never changed.
// docs/commands.md describes the fields.
#pragma once

#include "base/json.hpp"
#include "judge/reports/report.hpp"

namespace grader::judge {

json::object json_of(const SandboxReport& sandbox);
json::object json_of(const problem::TestResult& test);
json::object json_of(const problem::Judgement& judgement);
json::object json_of(const ProblemReport& problem);

}  // namespace grader::judge
