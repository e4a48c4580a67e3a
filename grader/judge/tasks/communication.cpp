#include "judge/tasks/communication.hpp"

#include <csignal>
#include <stop_token>
#include <utility>

#include "judge/assess.hpp"

namespace grader::judge {
namespace {

class CommunicationTask final : public PerTestTask {
public:
    CommunicationTask() : PerTestTask({.icpc_types = Words{"interactive"}}) {}

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& texts) const override {
        runner::Action action = TaskType::action_for(context, test, texts);
        action.request.input = Blob();
        context.checker.add_manager(action, test, texts);
        return action;
    }

    runner::ActionResult solve(const TaskContext& context, const problem::TestCase& test,
                               const Checker::Texts& texts, const std::stop_token& stop) const override {
        runner::ActionResult run = TaskType::solve(context, test, texts, stop);
        run.output = run.partner.output;
        if (run.result.exited_with(0) && !run.partner.result.exited_with(0))
            static_cast<runner::RunOutcome&>(run) = run.partner;
        return run;
    }

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        const runner::ActionResult run = context.executor.run(action_for(context, test, texts), stop);
        problem::TestResult& result = outcome.result;
        result = assess(context.program, run, limits_for(context.problem, test, texts.answer.size()));
        if (result.was_idle && run.both_were_idle())
            add_after_summary(result, "hint: flush the output after each line, or the manager never sees it");

        // As in CMS, a failure of the submission outweighs the manager's verdict, and a failure of the
        // manager is a judge error. A manager is not blamed after the submission has passed a limit, nor for
        // being cancelled.
        const bool has_failed = result.verdict != problem::Verdict::AC;
        const bool was_cancelled = run.partner.result.ending == runner::Ending::cancelled;
        if (!has_failed || (result.verdict == problem::Verdict::RTE && !was_cancelled)) {
            Feedback feedback = context.checker.check_communication(test, texts, run.partner, stop);
            // A manager that rejects an answer and leaves kills the submission with SIGPIPE, which is not a
            // crash of its own.
            const bool was_cut_off =
                run.result.ending == runner::Ending::signalled && run.result.code == SIGPIPE;
            if (!has_failed || (was_cut_off && feedback.verdict != problem::Verdict::AC))
                take_feedback(std::move(feedback), outcome);
        }
        show_data_of_failure(texts.input, result);
    }
};

}  // namespace

const PerTestTask& communication_task() {
    static const CommunicationTask task;
    return task;
}

}  // namespace grader::judge
