// This file runs a built submission through its task type, and matches the results to the problem's tests by
// name.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "judge/tasks/task_type.hpp"

namespace grader::judge {

/// Runs one submission on a problem's tests, which are given by their indices. The class is thread-safe.
class TestRunner {
public:
    explicit TestRunner(const TaskContext& context);

    /// Splits the tests into the sets that share a run. The sets are in the order of their first tests.
    std::vector<std::vector<std::size_t>> plan_runs(std::span<const std::size_t> tests) const;

    /// Runs one set from plan_runs(), and returns a result for each of its tests. A fault of the machine
    /// comes back as a JE, and only Cancelled is thrown.
    std::vector<problem::TestResult> run(std::span<const std::size_t> tests, const std::stop_token& stop);

    struct Attempt {
        problem::TestResult result;
        Blob output;
    };
    /// Runs the submission with the settings of `test`, but on another input and answer.
    Attempt run_like(std::size_t test, const Blob& input, const Blob& answer, const std::stop_token& stop);

    /// Runs the test's first pass, and does not check the output.
    runner::ActionResult run_unchecked(std::size_t test, const std::stop_token& stop);

private:
    const TaskType& task_type_for(const problem::TestCase& test) const;
    /// Returns one outcome for each of the `tests`, in their order.
    std::vector<TestOutcome> outcomes_of(std::span<const problem::TestCase> tests,
                                         const std::stop_token& stop) const;
    /// Completes the outcome's result with the test's index, its score and the output that is to be kept.
    problem::TestResult finish(std::size_t test, TestOutcome outcome);
    bool has_room_for_output(std::size_t test, Bytes size);

    const TaskType& task_type_;
    Checker checker_;
    runner::FreshRuns fresh_runs_;
    TaskContext context_;
    std::mutex outputs_mutex_;
    /// Maps a test to the size of its kept output.
    std::map<std::size_t, Bytes> kept_outputs_;
};

}  // namespace grader::judge
