#include "judge/tasks/batch.hpp"

#include "judge/assess.hpp"

namespace grader::judge {
namespace {

class BatchTask final : public PerTestTask {
public:
    BatchTask() : PerTestTask({.checks_outputs = true, .icpc_types = Words(), .runs_alone = true}) {}

    void run_test(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  TestOutcome& outcome, const std::stop_token& stop) const override {
        judge_output(context, test, texts, solve(context, test, texts, stop), outcome, stop);
    }
};

}  // namespace

void judge_output(const TaskContext& context, const problem::TestCase& test, Checker::Texts texts,
                  const runner::ActionResult& run, TestOutcome& outcome, const std::stop_token& stop) {
    const runner::ToolLimits limits = limits_for(context.problem, test, texts.answer.size());
    outcome.result = assess(context.program, run, limits);
    outcome.output = run.output;
    if (outcome.result.verdict == problem::Verdict::AC) {
        const std::optional<Blob> output = output_of(context.problem, run);
        outcome.output = texts.output = output.value_or(Blob());
        take_feedback(output ? context.checker.check(test, texts, stop)
                             : Feedback{problem::Verdict::WA,
                                        "it did not write the file " + context.problem.output_file},
                      outcome);
        if (outcome.result.verdict == problem::Verdict::WA)
            explain_by_errors(context.program, run, limits, outcome.result);
    }
    show_data_of_failure(texts.input, outcome.result);
}

const PerTestTask& batch_task() {
    static const BatchTask task;
    return task;
}

std::optional<Blob> output_of(const problem::Problem& problem, const runner::RunOutcome& run) {
    if (problem.output_file.empty()) return run.output;
    const Files written = unpack(run.files.view());
    const File* file = find_file(written, problem.output_file);
    return file != nullptr ? std::optional(Blob(file->content)) : std::nullopt;
}

}  // namespace grader::judge
