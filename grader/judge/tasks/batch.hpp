// This file implements batch tasks: the submission reads an input and writes an output, which is then
// checked.
#pragma once

#include "judge/tasks/per_test.hpp"

namespace grader::judge {

const PerTestTask& batch_task();

/// Fills in the outcome of a finished run, and checks its output if it ended well.
void judge_output(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  const runner::ActionResult& run, TestOutcome& outcome, const std::stop_token& stop);

/// Returns what a run wrote to standard output, or to the problem's output file. Returns nothing if that file
/// is missing.
std::optional<Blob> output_of(const problem::Problem& problem, const runner::RunOutcome& run);

}  // namespace grader::judge
