// This file finds the source line at which a submission goes wrong.
#pragma once

#include "judge/test_run.hpp"

namespace grader::judge {

/// Looks for the line that made a test fail. If the language has sanitizers, a few failed tests are run again
/// under them; otherwise the traceback is read. Returns nothing if no line is found.
std::optional<problem::Fault> diagnose(const TaskContext& judged, TestRunner& runner,
                                       const std::vector<problem::TestResult>& results,
                                       const std::stop_token& stop);

}  // namespace grader::judge
