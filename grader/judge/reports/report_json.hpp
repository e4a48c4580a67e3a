// The JSON that programs rely on: fields may be added, never changed. docs/commands.md describes it.
#pragma once

#include "base/json.hpp"
#include "judge/reports/report.hpp"

namespace grader::judge {

json::object json_of(const SandboxReport& sandbox);
json::object json_of(const problem::TestResult& test);
json::object json_of(const problem::Judgement& judgement);
json::object json_of(const ProblemReport& problem);

}  // namespace grader::judge
