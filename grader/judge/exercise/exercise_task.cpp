#include "judge/exercise/exercise_task.hpp"

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "judge/assess.hpp"
#include "judge/exercise/requirements.hpp"
#include "problem/package/wanted_files.hpp"
#include "runner/language/file_names.hpp"
#include "runner/language/source_encoding.hpp"

namespace grader::judge {
namespace {

std::string names_among(const Files& files) {
    constexpr std::size_t shown_names = 5;
    Words names;
    for (const File& file : files) {
        if (names.size() < shown_names) names.push_back(abridged(file.name, 100));
    }
    return join(names, ", ") + (files.size() > shown_names ? ", ..." : "");
}

/// Returns why the taken files cannot be built, or nothing if they can be tried.
std::optional<std::string> fault_in_hand_in(const problem::Problem& problem,
                                            const problem::WantedFiles& taken, const Files& handed) {
    if (!taken.ambiguity.empty()) return taken.ambiguity + "; hand in only one";
    if (taken.files.empty())
        return problem::lacking_files_note(exercise_of(problem), {}).value_or("") + ", only " +
               names_among(handed);
    Bytes size = 0;
    for (const File& file : taken.files) size += file.content.size();
    if (problem.limits.code && size > *problem.limits.code)
        return "the source has " + format_size(size) + ", which is more than the limit of " +
               format_size(*problem.limits.code);
    return runner::fault_in_file_names(taken.files);
}

/// A file that the wanted ones merely mention, as a comment may, must not cost the student the build. This
/// drops the extra files that the build's message names, or else all of them. Returns false if there are
/// none.
bool drop_extra_files(Files& files, const problem::Exercise& exercise, const std::string& message) {
    const auto is_extra = [&](const File& file) { return !problem::is_wanted(exercise, file.name); };
    const auto is_blamed = [&](const File& file) {
        return is_extra(file) && contains(message, file.name + ":");
    };
    return std::erase_if(files, is_blamed) > 0 || std::erase_if(files, is_extra) > 0;
}

}  // namespace

std::string ExerciseTask::language_of(const problem::Problem& problem,
                                      const runner::Submission& /*submission*/,
                                      const runner::Languages& /*languages*/) const {
    return exercise_of(problem).language;
}

runner::Build ExerciseTask::build(const problem::Problem& problem, runner::Submission& submission,
                                  runner::KeptBuilds kept, runner::Languages& languages,
                                  const std::stop_token& stop) const {
    const problem::Exercise& exercise = exercise_of(problem);
    const runner::Toolchain& toolchain = languages.toolchain_of(exercise.language, stop);
    const Words lacking =
        lacking_requirements(requirements_of(exercise), toolchain, languages.executor(), stop);
    if (!lacking.empty()) throw std::runtime_error(join(lacking, "\n"));

    problem::WantedFiles taken = problem::take_wanted_files(exercise, submission.files);
    if (std::optional<std::string> fault = fault_in_hand_in(problem, taken, submission.files))
        return {std::nullopt, std::move(*fault)};
    for (File& file : taken.files) {
        if (toolchain.recipe->is_source_or_header(file.name))
            file.content = runner::text_for_compiler(file.content, *toolchain.recipe);
    }
    const Builder builder{exercise, toolchain, languages.executor(), problem.limits.compilation, kept, stop};
    std::optional<BuildFailure> first_failure;
    Files files = taken.files;
    for (int attempt = 0;; ++attempt) {
        try {
            runner::Program program = build_files(builder, files);
            program.name = submission.name;
            submission.files = std::move(files);
            return {std::move(program)};
        } catch (const BuildFailure& failure) {
            if (!first_failure || failure.was_disturbed) first_failure = failure;
            if (!drop_extra_files(files, exercise, attempt == 0 ? failure.message : "")) break;
        }
    }
    const auto& [message, was_disturbed] = checked_value(first_failure);
    const std::optional<std::string> note = problem::lacking_files_note(exercise, taken.files);
    return {std::nullopt, note ? *note + ", and " + message : message, was_disturbed};
}

const problem::Exercise& exercise_of(const problem::Problem& problem) {
    return checked_value(problem.exercise);
}

runner::ToolLimits limits_of_test(const problem::Problem& problem, const std::string& test) {
    runner::ToolLimits limits = limits_for(problem, 0);
    limits.time = exercise_of(problem).tests.at(test).time_limit.value_or(limits.time);
    return limits;
}

runner::Action as_timed_run(runner::Action action, Duration limit, const TaskContext& context) {
    action.time_limit = limit;
    action.uses_cache = context.policy.uses_cache;
    if (context.policy.rerun) action.fresh_runs = context.fresh_runs;
    return action;
}

void note_lacking_files(const TaskContext& context, problem::TestResult& result) {
    if (result.verdict == problem::Verdict::AC) return;
    if (const auto note = problem::lacking_files_note(exercise_of(context.problem), context.submission.files))
        add_after_summary(result, *note);
}

}  // namespace grader::judge
