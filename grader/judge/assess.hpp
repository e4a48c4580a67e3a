#pragma once

#include "problem/model.hpp"
#include "runner/language/program.hpp"

namespace grader {

/// The measurements of a run, and its verdict as far as that can be told without checking the output.
TestResult assess(const Program& program, const ActionResult& outcome, const ToolLimits& limits);

/// Adds to a wrong answer what the program said on standard error. A thread can die of an exception, or of
/// lack of memory, while the program goes on to exit with 0.
void explain_by_errors(const Program& program, const RunOutcome& outcome, const ToolLimits& limits,
                       TestResult& result);

}  // namespace grader
