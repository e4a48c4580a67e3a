#include "judge/tasks/multi_pass.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/tasks/batch.hpp"
#include "judge/tasks/interactive.hpp"

namespace grader::judge {
namespace {

class MultiPassTask final : public PerTestTask {
public:
    /// Each pass is judged by the task type `pass`. If `last_pass` is given, the number of passes is fixed,
    /// and that task type judges the last one.
    MultiPassTask(const PerTestTask& pass, Words icpc_types, const PerTestTask* last_pass = nullptr)
        : PerTestTask({.icpc_types = std::move(icpc_types)}), pass_(pass), last_pass_(last_pass) {}

    runner::ActionResult solve(const TaskContext& context, const problem::TestCase& test,
                               const Checker::Texts& texts, const std::stop_token& stop) const override {
        runner::ActionResult run = pass_.solve(context, test, texts, stop);
        for (int pass = 2;
             last_pass_ != nullptr && pass <= context.problem.max_passes && run.result.exited_with(0); ++pass)
            run = type_of_pass(pass, context).solve(context, test, {run.output, texts.answer}, stop);
        return run;
    }

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& texts) const override {
        return pass_.action_for(context, test, texts);
    }

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        problem::TestResult& result = outcome.result;
        for (int pass = 1;; ++pass) {
            const problem::TestResult earlier = result;
            texts.has_next_pass = last_pass_ != nullptr && pass < context.problem.max_passes;
            type_of_pass(pass, context).run_test(context, test, texts, outcome, stop);
            // The limits apply to each pass separately, so the test reports the largest figures.
            result.cpu = std::max(result.cpu, earlier.cpu);
            result.wall = std::max(result.wall, earlier.wall);
            result.memory = std::max(result.memory, earlier.memory);
            result.measurements = std::max(result.measurements, earlier.measurements);
            if (result.verdict != problem::Verdict::AC) {
                result.message = fmt::format("pass {}: {}", pass, result.message);
                return;
            }
            if (!outcome.feedback.next_input || pass >= context.problem.max_passes) return;
            texts = {*outcome.feedback.next_input, texts.answer, {}, std::move(outcome.feedback.kept)};
        }
    }

private:
    const PerTestTask& type_of_pass(int pass, const TaskContext& context) const {
        return last_pass_ != nullptr && pass == context.problem.max_passes ? *last_pass_ : pass_;
    }

    const PerTestTask& pass_;
    const PerTestTask* last_pass_;
};

}  // namespace

const PerTestTask& multi_pass_task() {
    static const MultiPassTask task(batch_task(), {"multi-pass"});
    return task;
}

const PerTestTask& run_twice_task() {
    static const MultiPassTask task(interactive_task(), {"interactive", "multi-pass"}, &batch_task());
    return task;
}

const PerTestTask& interactive_run_twice_task() {
    static const MultiPassTask task(interactive_task(), {"interactive", "multi-pass"}, &interactive_task());
    return task;
}

const PerTestTask& interactive_multi_pass_task() {
    static const MultiPassTask task(interactive_task(), {"interactive", "multi-pass"});
    return task;
}

}  // namespace grader::judge
