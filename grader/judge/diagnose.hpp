#pragma once

#include "judge/test_run.hpp"

namespace grader::judge {

/// Looks for the line that made some test fail: in the traceback, or where the language has sanitizers by
/// running a few failed tests again under them. Finding nothing is no error.
std::optional<problem::Fault> diagnose(const TaskContext& judged, TestRunner& runner,
                                       const std::vector<problem::TestResult>& results,
                                       const std::stop_token& stop);

}  // namespace grader::judge
