#include "judge/test_run.hpp"

#include <fmt/core.h>

#include "judge/assess.hpp"
#include "judge/tasks/static_validation.hpp"

namespace grader::judge {

TestRunner::TestRunner(const TaskContext& context)
    : task_type_(task_type_of(context.problem)),
      checker_(context.checker.for_submission(context.submission, context.program)),
      context_{context.problem, context.submission, context.program, checker_,
               context.policy,  context.executor,   &fresh_runs_} {}

const TaskType& TestRunner::task_type_for(const problem::TestCase& test) const {
    if (test.is_static) return static_validation_task();
    return task_type_;
}

std::vector<std::vector<std::size_t>> TestRunner::plan_runs(std::span<const std::size_t> tests) const {
    std::vector<std::vector<std::size_t>> runs;
    std::map<std::string, std::size_t> shared_runs;
    for (const std::size_t index : tests) {
        const problem::TestCase& test = context_.problem.tests[index];
        const std::string name = task_type_for(test).run_of(context_, test);
        const std::size_t run =
            name.empty() ? runs.size() : shared_runs.emplace(name, runs.size()).first->second;
        if (run == runs.size()) runs.emplace_back();
        runs[run].push_back(index);
    }
    return runs;
}

std::vector<problem::TestResult> TestRunner::run(std::span<const std::size_t> tests,
                                                 const std::stop_token& stop) {
    std::vector<problem::TestCase> cases;
    for (const std::size_t test : tests) cases.push_back(context_.problem.tests[test]);
    std::vector<problem::TestResult> results;
    for (TestOutcome& outcome : outcomes_of(cases, stop))
        results.push_back(finish(tests[results.size()], std::move(outcome)));
    return results;
}

TestRunner::Attempt TestRunner::run_like(std::size_t test, const Blob& input, const Blob& answer,
                                         const std::stop_token& stop) {
    problem::TestCase like = context_.problem.tests[test];
    like.input = problem::DataFile(input);
    like.answer = problem::DataFile(answer);
    TestOutcome outcome = std::move(outcomes_of({&like, 1}, stop).front());
    Blob output = outcome.output.value_or(Blob());
    return {finish(test, std::move(outcome)), std::move(output)};
}

runner::ActionResult TestRunner::run_unchecked(std::size_t test, const std::stop_token& stop) {
    const problem::TestCase& data = context_.problem.tests[test];
    return context_.executor.run(
        task_type_.action_for(context_, data, {data.input.read(), data.answer.read()}), stop);
}

std::vector<TestOutcome> TestRunner::outcomes_of(std::span<const problem::TestCase> tests,
                                                 const std::stop_token& stop) const {
    problem::TestResult missing{
        .name = "", .verdict = problem::Verdict::RTE, .message = "the run reported no result for this test"};
    std::map<std::string, TestOutcome> by_name;
    try {
        for (TestOutcome& outcome : task_type_for(tests.front()).run(context_, tests, stop)) {
            // A second result must not turn a failure into a pass.
            const auto [known, is_new] = by_name.try_emplace(outcome.result.name);
            if (is_new || known->second.result.verdict == problem::Verdict::AC)
                known->second = std::move(outcome);
        }
    } catch (const std::exception& fault) {
        missing.verdict = problem::Verdict::JE;
        missing.message = fault.what();
    }
    std::vector<TestOutcome> outcomes;
    for (const problem::TestCase& test : tests) {
        const auto found = by_name.find(test.name);
        outcomes.push_back(found != by_name.end() ? found->second : TestOutcome{missing});
    }
    return outcomes;
}

problem::TestResult TestRunner::finish(std::size_t test, TestOutcome outcome) {
    problem::TestResult result = std::move(outcome.result);
    result.index = test;
    result.name = context_.problem.tests[test].name;
    if (result.fault) result.fault->test = test;
    outcome.feedback.verdict = result.verdict;
    try {
        if (result.verdict != problem::Verdict::JE) result.score = checker_.score(test, outcome.feedback);
    } catch (const std::exception& fault) {
        result.verdict = problem::Verdict::JE;
        result.message = fault.what();
    }
    if (result.measurements > 1 && result.verdict != problem::Verdict::JE) {
        add_after_summary(
            result,
            fmt::format("the time was near the limit, so it was measured again with nothing else running; "
                        "the best of {} runs counts",
                        result.measurements));
    }
    if (context_.policy.keeps_failed_output && result.verdict != problem::Verdict::AC && outcome.output &&
        has_room_for_output(test, outcome.output->size()))
        result.output = outcome.output->view();
    return result;
}

/// Only tests with a lower index count against `max_kept_output`, so that the first failed test keeps its
/// output even if later tests finish before it.
bool TestRunner::has_room_for_output(std::size_t test, Bytes size) {
    const std::lock_guard lock(outputs_mutex_);
    Bytes total = size;
    for (const auto& [other, kept] : kept_outputs_) total += other < test ? kept : 0;
    if (total > max_kept_output) return false;
    kept_outputs_[test] = size;
    return true;
}

}  // namespace grader::judge
