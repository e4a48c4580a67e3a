#pragma once

#include <mutex>
#include <set>

#include "judge/checker.hpp"
#include "judge/judge.hpp"

namespace grader::judge {

inline constexpr Bytes default_output_limit = 8 * MiB;

/// Runs one submission on one test at a time. Safe to use from many threads.
class TestRunner {
public:
    struct Setup {
        const problem::Problem& problem;
        const runner::Submission& submission;
        /// Null for a submission that holds its answers.
        const runner::Program* program;
        const Checker& checker;
        const Policy& policy;
        runner::Executor& executor;
    };

    explicit TestRunner(const Setup& setup)
        : problem_(setup.problem),
          submission_(setup.submission),
          program_(setup.program),
          checker_(setup.checker),
          policy_(setup.policy),
          executor_(setup.executor) {}

    /// Faults of the machine come back as a JE; only Cancelled is thrown.
    problem::TestResult run(std::size_t test, const std::stop_token& stop);

    struct Attempt {
        problem::TestResult result;
        Blob output;
    };
    /// With the settings of `test`, on other data.
    Attempt run_like(std::size_t test, const Blob& input, const Blob& answer, const std::stop_token& stop);

    /// The first pass, without a look at what it printed.
    runner::ActionResult run_unchecked(std::size_t test, const std::stop_token& stop);

private:
    /// Reads the test's own texts if there are none.
    problem::TestResult run_with(std::size_t test, std::optional<Checker::Texts>& texts,
                                 const std::stop_token& stop);
    Feedback run_passes(const problem::TestCase& test, Checker::Texts& texts, problem::TestResult& result,
                        const std::stop_token& stop);
    Feedback run_pass(const problem::TestCase& test, Checker::Texts& texts, problem::TestResult& result,
                      const std::stop_token& stop);
    bool has_room_for_output(std::size_t test, Bytes size);
    runner::ToolLimits limits_for(const Checker::Texts& texts) const;
    runner::Action action_for(const problem::TestCase& test, const Checker::Texts& texts,
                              const runner::ToolLimits& limits);

    const problem::Problem& problem_;
    const runner::Submission& submission_;
    const runner::Program* program_;
    const Checker& checker_;
    const Policy& policy_;
    runner::Executor& executor_;
    runner::FreshRuns fresh_runs_;
    std::mutex outputs_mutex_;
    /// The sizes of the outputs that are kept, by test.
    std::map<std::size_t, Bytes> kept_outputs_;
};

/// The file in which a submission to a submit-answer problem answers `test`; null if it has none.
const File* answer_for(const runner::Submission& submission, const problem::TestCase& test);

}  // namespace grader::judge
