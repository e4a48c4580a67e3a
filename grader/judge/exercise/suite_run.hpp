// This file makes one run of a harness, and turns what it reported into tests' results.
#pragma once

#include <map>

#include "judge/exercise/exercise_task.hpp"
#include "judge/exercise/framework.hpp"
#include "judge/exercise/suite_report.hpp"

namespace grader::judge {

const Framework& framework_named(const std::string& name);
const Framework& framework_of(const problem::Problem& problem);

/// Returns the action in which the harness runs the named tests, or all tests if none is named.
runner::Action suite_action(const TaskContext& context, const Words& tests, const runner::ToolLimits& limits);

class SuiteRun {
public:
    /// Runs the tests. The run may use the time of one test, which `limits` gives, and `start_time` besides.
    /// With `runs_alone`, no other sandbox runs meanwhile.
    SuiteRun(const TaskContext& context, const Words& tests, const runner::ToolLimits& limits,
             Duration start_time, const std::stop_token& stop, bool runs_alone = false);

    const std::vector<TestRecord>& records() const { return report_.records; }
    bool is_complete() const { return report_.is_complete; }
    /// Returns null if the test was not started.
    const TestRecord* record_of(const std::string& test) const;
    /// Returns the CPU time that was used before the first test.
    Duration start_time() const;
    /// Returns whether the run was stopped after this started test had used all its time.
    bool was_too_slow(const std::string& test) const;

    /// With `is_whole_run_timed`, the test is too slow if the run was.
    TestOutcome outcome_of(const std::string& test, bool is_whole_run_timed = false) const;

    /// Explains why a test did not pass. `record` is null if the report says nothing about the test.
    problem::TestResult failure_of(const TestRecord* record, const problem::ExerciseTest& test) const;

private:
    /// Returns the share of its points that the record proves for the test, or nothing if the test has
    /// failed.
    std::optional<Rational> proved_share(const TestRecord& record) const;
    problem::TestResult measured() const;
    problem::TestResult failure_by_ending(bool has_started) const;
    problem::TestResult reported_failure(const TestRecord& record) const;

    const TaskContext& context_;
    runner::ToolLimits limits_;
    Duration time_limit_;
    runner::ActionResult run_;
    SuiteReport report_;
    /// Maps a test's id to the index of its first record.
    std::map<std::string, std::size_t> started_;
};

}  // namespace grader::judge
