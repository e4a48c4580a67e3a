#include "judge/tasks/task_type.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "base/files.hpp"

namespace grader::judge {

const TaskType& task_type_of(const problem::Problem& problem) {
    const auto found = task_types().find(problem.task_type);
    if (found == task_types().end())
        throw std::runtime_error("this grader does not know the task type " + problem.task_type +
                                 "; use a newer one");
    return *found->second;
}

bool takes_answers(const problem::Problem& problem) {
    return task_type_of(problem).traits().takes_answers;
}

std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                        const runner::Languages& languages) {
    return task_type_of(problem).language_of(problem, submission, languages);
}

runner::Build build_submission(const problem::Problem& problem, runner::Submission& submission,
                               runner::KeptBuilds kept, runner::Languages& languages,
                               const std::stop_token& stop) {
    return task_type_of(problem).build(problem, submission, kept, languages, stop);
}

runner::ToolLimits limits_for(const problem::Problem& problem, Bytes answer_size) {
    // The limit is rounded up to a power of two, so that a small change to an answer rarely changes the
    // limit, which is part of the run's cache key.
    const Bytes room_for_answer = std::max(8 * MiB, std::bit_ceil(2 * answer_size));
    return {problem.limits.time, problem.limits.memory, problem.limits.output.value_or(room_for_answer)};
}

runner::ToolLimits limits_for(const problem::Problem& problem, const problem::TestCase& test,
                              Bytes answer_size) {
    const runner::ToolLimits common = limits_for(problem, answer_size);
    return {test.time_limit.value_or(common.time), test.memory_limit.value_or(common.memory), common.output};
}

runner::ActionResult TaskType::solve(const TaskContext& context, const problem::TestCase& test,
                                     const Checker::Texts& texts, const std::stop_token& stop) const {
    return context.executor.run(action_for(context, test, texts), stop);
}

std::string TaskType::language_of(const problem::Problem& /*problem*/, const runner::Submission& submission,
                                  const runner::Languages& languages) const {
    return languages.detect(submission);
}

std::string TaskType::run_of(const TaskContext& /*context*/, const problem::TestCase& /*test*/) const {
    return "";
}

runner::Action TaskType::action_for(const TaskContext& context, const problem::TestCase& test,
                                    const Checker::Texts& texts) const {
    const problem::Problem& problem = context.problem;
    const runner::ToolLimits limits = limits_for(problem, test, texts.answer.size());
    runner::Action action = context.program.action(limits, test.arguments);
    action.label += " on " + test.name;
    action.time_limit = limits.time;
    action.uses_cache = context.policy.uses_cache;
    action.watch_for = context.policy.watch_for;
    action.needs_quiet_machine = context.policy.needs_quiet_machine;
    action.request.command.may_write = problem.allows_file_writing;
    Files files = test.files.empty() ? Files() : read_tree(test.files);
    if (problem.input_file.empty()) {
        action.request.input = texts.input;
    } else {
        put_file(files, {problem.input_file, false, std::string(texts.input.view())});
    }
    if (!files.empty()) action.request.files = Blob(pack(std::move(files)));
    action.request.collect = problem.output_file;
    // A test that several groups share is run once, even when earlier runs are not to be reused.
    if (context.policy.rerun) action.fresh_runs = context.fresh_runs;
    return action;
}

}  // namespace grader::judge
