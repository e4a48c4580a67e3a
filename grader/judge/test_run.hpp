#pragma once

#include "judge/checker.hpp"
#include "judge/judge.hpp"

namespace grader {

/// Runs one program on one test at a time.
struct TestRun {
    const Problem& problem;
    const Program& program;
    const Checker& checker;
    const Policy& policy;
    Executor& executor;

    /// Faults of the machine come back as a JE; only Cancelled is thrown.
    TestResult run(std::size_t test, const std::stop_token& stop) const;
};

/// The measurements of a run, and its verdict as far as that can be told without checking the output.
TestResult assess(const Program& program, const ActionResult& outcome, const ToolLimits& limits);

}  // namespace grader
