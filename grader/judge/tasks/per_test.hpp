// This file holds the code that is shared by the task types which judge each test separately, from an input
// and an answer.
#pragma once

#include "judge/tasks/task_type.hpp"

namespace grader::judge {

class PerTestTask : public TaskType {
public:
    using TaskType::TaskType;

    std::vector<TestOutcome> run(const TaskContext& context, std::span<const problem::TestCase> tests,
                                 const std::stop_token& stop) const final;

    std::string run_of(const TaskContext& /*context*/, const problem::TestCase& test) const final {
        return test.shared_key;
    }

    /// Judges one test on `texts`. The outcome is filled in step by step, so that the run's time and output
    /// are still reported if the checker then throws.
    virtual void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                          TestOutcome& outcome, const std::stop_token& stop) const = 0;
};

/// Makes the checker's verdict, message and excerpts those of the test.
void take_feedback(Feedback feedback, TestOutcome& outcome);

/// Adds the start of the input, and the end of any interaction, to the excerpts of a test that has failed.
void show_data_of_failure(const Blob& input, problem::TestResult& result);

}  // namespace grader::judge
