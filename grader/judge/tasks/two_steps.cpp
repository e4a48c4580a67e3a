#include "judge/tasks/two_steps.hpp"

#include <algorithm>
#include <stop_token>
#include <utility>

#include "judge/tasks/batch.hpp"

namespace grader::judge {
namespace {

constexpr const char* passed_file = "message";

class TwoStepsTask final : public PerTestTask {
public:
    TwoStepsTask() : PerTestTask({.checks_outputs = true, .icpc_types = Words()}) {}

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& texts) const override {
        runner::Action action = step(context, test, texts, "0");
        action.request.collect = passed_file;
        return action;
    }

    runner::ActionResult solve(const TaskContext& context, const problem::TestCase& test,
                               const Checker::Texts& texts, const std::stop_token& stop) const override {
        runner::ActionResult first = context.executor.run(action_for(context, test, texts), stop);
        if (!first.result.exited_with(0) || first.result.cpu > limits_for(context.problem, test, 0).time)
            return first;
        runner::Action action = step(context, test, {Blob(), texts.answer}, "1");
        action.request.files = first.files.size() > 0 ? first.files : Blob(pack({{passed_file, false, ""}}));
        runner::ActionResult second = context.executor.run(std::move(action), stop);
        // The limits apply to each step separately, so the test reports the larger figures.
        second.result.cpu = std::max(second.result.cpu, first.result.cpu);
        second.result.memory = std::max(second.result.memory, first.result.memory);
        second.measurements = std::max(second.measurements, first.measurements);
        return second;
    }

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        judge_output(context, test, texts, solve(context, test, texts, stop), outcome, stop);
    }

private:
    runner::Action step(const TaskContext& context, const problem::TestCase& test,
                        const Checker::Texts& texts, const char* number) const {
        runner::Action action = TaskType::action_for(context, test, texts);
        action.request.command.arguments.insert(action.request.command.arguments.end(),
                                                {number, passed_file});
        action.request.command.may_write = true;
        return action;
    }
};

}  // namespace

const PerTestTask& two_steps_task() {
    static const TwoStepsTask task;
    return task;
}

}  // namespace grader::judge
