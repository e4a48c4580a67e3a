// This file finds the lines at which a hand-in crashes on an exercise's tests.
#pragma once

#include "judge/tasks/task_type.hpp"

namespace grader::judge {

/// Gives the first few crashed tests a fault, where the crash itself named no line: unit tests run again
/// under the sanitizers, and commands under Valgrind. Returns the first fault of all the results.
std::optional<problem::Fault> diagnose_exercise(const TaskContext& judged, runner::Languages& languages,
                                                std::vector<problem::TestResult>& results,
                                                const std::stop_token& stop);

}  // namespace grader::judge
