// This file defines the task type whose tests are a suite of unit tests.
//
// The tests share a run, because starting a framework takes far longer than a test. If a test loops or
// crashes, a new run takes the tests that are left. A test is blamed for the end of a run only if it was that
// run's first test or used all its time, so no test pays for what an earlier test did.
#pragma once

#include "judge/exercise/exercise_task.hpp"
#include "problem/package/exercise_plan.hpp"

namespace grader::judge {

const ExerciseTask& unit_test_task();

struct DiscoveredTests {
    /// These tests passed. Each has the points and the level that its decorators give it.
    std::vector<problem::ListedTest> passed{};
    /// For each passed test, this is its CPU time.
    std::vector<Duration> times{};
    Words skipped{};
    /// A failure that kept tests from running is listed too.
    std::vector<problem::TestResult> failed{};
};

/// Runs the whole suite on the built reference solution, to learn which tests exist.
DiscoveredTests discover_tests(const TaskContext& context, const runner::ToolLimits& limits,
                               const std::stop_token& stop);

}  // namespace grader::judge
