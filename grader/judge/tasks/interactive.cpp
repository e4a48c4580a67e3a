#include "judge/tasks/interactive.hpp"

#include "judge/assess.hpp"

namespace grader::judge {
namespace {

class InteractiveTask final : public PerTestTask {
public:
    InteractiveTask() : PerTestTask({.icpc_types = Words{"interactive"}}) {}

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& texts) const override {
        runner::Action action = TaskType::action_for(context, test, texts);
        action.request.input = Blob();
        context.checker.add_interactor(action, test, texts);
        return action;
    }

    runner::ActionResult solve(const TaskContext& context, const problem::TestCase& test,
                               const Checker::Texts& texts, const std::stop_token& stop) const override {
        runner::ActionResult run = TaskType::solve(context, test, texts, stop);
        run.output = Checker::notes_of(run.partner);
        return run;
    }

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        const runner::ActionResult run = context.executor.run(action_for(context, test, texts), stop);
        problem::TestResult& result = outcome.result;
        result = assess(context.program, run, limits_for(context.problem, test, texts.answer.size()));
        result.transcript = run.transcript;
        if (result.was_idle && run.both_were_idle())
            add_after_summary(result,
                              "hint: flush the output after each line, or the other side never sees it");

        // The side that failed first is to blame, because the other side could not go on alone. A submission
        // that only waited for an interactor that never ended has not failed.
        const bool has_failed = result.verdict != problem::Verdict::AC;
        const bool interactor_hung = result.was_idle && !run.partner.result.ended_by_itself();
        if (!has_failed || !run.program_closed_first || interactor_hung) {
            Feedback feedback = context.checker.check_interaction(test, texts, run.partner, stop);
            if (!has_failed || feedback.verdict != problem::Verdict::AC)
                take_feedback(std::move(feedback), outcome);
        }
        show_data_of_failure(texts.input, result);
    }
};

}  // namespace

const PerTestTask& interactive_task() {
    static const InteractiveTask task;
    return task;
}

}  // namespace grader::judge
