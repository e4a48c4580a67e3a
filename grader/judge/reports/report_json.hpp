// The JSON that programs rely on: fields may be added, never changed. docs/commands.md describes it.
#pragma once

#include "base/json.hpp"
#include "judge/reports/report.hpp"

namespace grader {

json::object json_of(const SandboxReport& sandbox);
json::object json_of(const TestResult& test);
json::object json_of(const Judgement& judgement);
json::object json_of(const ProblemReport& problem);

}  // namespace grader
