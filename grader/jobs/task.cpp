#include "jobs/task.hpp"

#include "judge/retrying.hpp"
#include "judge/trial.hpp"

namespace grader::jobs {

std::set<std::string> languages_needed(const JudgingTask& task, const problem::Problem& problem,
                                       const runner::Languages& languages) {
    std::set<std::string> codes = {task.submission.language};
    for (const runner::Submission* program : problem.own_programs())
        codes.insert(program->language.empty() ? languages.detect(*program) : program->language);
    std::erase_if(codes, needs_no_toolchain);
    return codes;
}

problem::Judgement execute(const JudgingTask& task, const problem::Problem& problem,
                           const judge::JudgeContext& context, const std::stop_token& stop) {
    if (task.kind != JudgingTask::Kind::judge) {
        const bool has_input = task.kind == JudgingTask::Kind::try_input;
        return judge::try_out(problem, task.submission, has_input ? std::optional(task.input) : std::nullopt,
                              context, stop);
    }
    problem::Judgement judgement =
        judge::judge_with_retries(problem, task.submission, task.policy, context, stop);
    // Tests run in parallel, so together they may have kept more output than the limit allows.
    Bytes kept = 0;
    for (problem::TestResult& test : judgement.tests) {
        kept += test.output ? test.output->size() : 0;
        if (kept > judge::max_kept_output) test.output.reset();
    }
    return judgement;
}

}  // namespace grader::jobs
