// This file holds what the two task types for exercises share: taking the wanted files, and building them.
#pragma once

#include "judge/exercise/builder.hpp"
#include "judge/tasks/task_type.hpp"

namespace grader::judge {

class ExerciseTask : public TaskType {
public:
    std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                            const runner::Languages& languages) const final;

    /// Leaves `submission` holding the files that were taken, under the exercise's names.
    runner::Build build(const problem::Problem& problem, runner::Submission& submission,
                        runner::KeptBuilds kept, runner::Languages& languages,
                        const std::stop_token& stop) const final;

    /// Returns the program that the tests run on. Throws BuildFailure.
    virtual runner::Program build_files(const Builder& builder, const Files& handed) const = 0;
};

const problem::Exercise& exercise_of(const problem::Problem& problem);

/// Returns the limits of one test of an exercise.
runner::ToolLimits limits_of_test(const problem::Problem& problem, const std::string& test);

/// Makes the action a timed run under the policy's rules for the cache.
runner::Action as_timed_run(runner::Action action, Duration limit, const TaskContext& context);

/// Tells the student of a failed test which wanted files the hand-in lacks, since that may be the cause.
void note_lacking_files(const TaskContext& context, problem::TestResult& result);

}  // namespace grader::judge
