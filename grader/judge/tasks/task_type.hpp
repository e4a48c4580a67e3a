// This file defines the task type, which says how a problem's submissions are built, run and checked.
//
// A task type turns runs into named results. judge() does the rest for every task type alike: it schedules
// the runs, skips the needless ones, and adds up the scores.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/checker.hpp"
#include "judge/judge.hpp"

namespace grader::judge {

/// Everything that running one built submission needs.
struct TaskContext {
    const problem::Problem& problem;
    const runner::Submission& submission;
    const runner::Program& program;
    const Checker& checker;
    const Policy& policy;
    runner::Executor& executor;
    /// Records the runs of this judging. With Policy::rerun, only these runs are reused, and none from an
    /// earlier judging. TestRunner sets this.
    runner::FreshRuns* fresh_runs = nullptr;
};

/// What a run says about one test.
struct TestOutcome {
    /// `result.name` says which test is meant. TestRunner fills in the index and the score.
    problem::TestResult result{};
    /// Holds the points that a checker gave. Without any, an accepted test gets its full score.
    Feedback feedback{};
    /// The submission's output, if the task type has one for this test.
    std::optional<Blob> output{};
};

/// The facts about a task type that code outside judging needs.
struct TaskTraits {
    /// Whether a submission may hold the outputs, in place of a program that writes them.
    bool takes_answers = false;
    /// Whether an output can be checked by itself, without a running submission.
    bool checks_outputs = false;
    /// The words that describe the task type under `type` in an ICPC package. They are unset if that format
    /// cannot express the task type.
    std::optional<Words> icpc_types{};
    /// Whether one run of the submission, with no other program, turns an input into an output.
    bool runs_alone = false;
};

/// A task type keeps no state, and its methods are called from many threads. A method throws for a judge
/// error.
class TaskType {
public:
    explicit TaskType(TaskTraits traits = {}) : traits_(std::move(traits)) {}
    virtual ~TaskType() = default;

    const TaskTraits& traits() const { return traits_; }

    /// Returns the submission's language code. Throws InputError if the language cannot be detected.
    virtual std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                                    const runner::Languages& languages) const;

    /// Does the work of build_submission(). By default, this compiles the submission with the problem's
    /// included files.
    virtual runner::Build build(const problem::Problem& problem, runner::Submission& submission,
                                runner::KeptBuilds kept, runner::Languages& languages,
                                const std::stop_token& stop) const;

    /// Returns a key that groups tests into runs. Tests with the same key share one call of run(). By
    /// default, the key is empty, which gives the test a run of its own.
    virtual std::string run_of(const TaskContext& context, const problem::TestCase& test) const;

    /// Runs the submission, and returns the results in any order, each with its test's name. A test that gets
    /// no result has failed. A result for a test that is not among `tests` is ignored, and if a test gets
    /// several results, the first failed one is kept.
    virtual std::vector<TestOutcome> run(const TaskContext& context, std::span<const problem::TestCase> tests,
                                         const std::stop_token& stop) const = 0;

    /// Returns the action that starts the submission on a test. diagnose() runs this action without checking
    /// the output. By default, the program gets the test's input, arguments and files, under the problem's
    /// limits.
    virtual runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                                      const Checker::Texts& texts) const;

    /// Runs the submission without checking anything. The result's `output` is what a checker would be given,
    /// so a reference solution's run gives the test's answer.
    virtual runner::ActionResult solve(const TaskContext& context, const problem::TestCase& test,
                                       const Checker::Texts& texts, const std::stop_token& stop) const;

private:
    TaskTraits traits_;
};

/// Returns the task types keyed by the names that Problem::task_type uses. The map may be changed only while
/// nothing is being judged.
std::map<std::string, const TaskType*>& task_types();

/// Throws if the problem names a task type that is not in task_types().
const TaskType& task_type_of(const problem::Problem& problem);

/// Returns the limits of a submission's run on a test whose answer has `answer_size` bytes.
runner::ToolLimits limits_for(const problem::Problem& problem, Bytes answer_size);
/// Works like the function above, and applies the test's own limits.
runner::ToolLimits limits_for(const problem::Problem& problem, const problem::TestCase& test,
                              Bytes answer_size);

}  // namespace grader::judge
