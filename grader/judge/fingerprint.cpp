// The structured bindings in this file name every member of a struct, so the file stops compiling when a new
// member is left out of its digest.
#include "judge/fingerprint.hpp"

#include <algorithm>

#include "base/base.hpp"
#include "base/files.hpp"

namespace grader::judge {
namespace {

Digest digest_of_limits(const runner::ToolLimits& limits) {
    const auto& [time, memory, output] = limits;
    return Digest::of_parts(time, memory, output);
}

Digest digest_of_limits(const problem::Limits& limits) {
    const auto& [time, memory, output, code, compilation, validation] = limits;
    return Digest::of_parts(time, memory, output, code, digest_of_limits(compilation),
                            digest_of_limits(validation));
}

Digest digest_of_test(const problem::TestCase& test, const runner::Executor& executor) {
    [[maybe_unused]] const auto& [name, group, input, answer, arguments, output_validator_arguments,
                                  input_validator_arguments, files, max_score, full_marks, is_static,
                                  is_sample, show, shared_key, time_limit, memory_limit] = test;
    return Digest::of_parts(name, group, executor.digest_of(input.read()), executor.digest_of(answer.read()),
                            arguments, output_validator_arguments,
                            pack(files.empty() ? Files() : read_tree(files)), max_score, full_marks,
                            is_static, is_sample, show, shared_key, time_limit, memory_limit);
}

Digest digest_of_group(const problem::TestGroup& group) {
    const auto& [name, parent, aggregation, max_score, required, legacy, threshold, passes_only_in_full] =
        group;
    const auto& [breaks_on_reject, is_custom, flags, accept_score, reject_score, min_score] = legacy;
    return Digest::of_parts(name, parent, aggregation, max_score, required, breaks_on_reject, is_custom,
                            flags, accept_score, reject_score, min_score, threshold, passes_only_in_full);
}

Digest digest_of_case(const problem::CommandCase& command) {
    const auto& [run, input, min_status, max_status, checks, files, forbids_leaks] = command;
    Digest digest = Digest::of_parts(run, input, min_status, max_status, pack(files), forbids_leaks);
    for (const auto& [subject, is_file, matcher] : checks) {
        const auto& [kind, texts] = matcher;
        digest = Digest::of_parts(digest, subject, is_file, kind, texts);
    }
    return digest;
}

Digest digest_of_exercise(const problem::Exercise& exercise) {
    const auto& [framework, language, wanted, given, test_sources, build, flags, requirements, secret,
                 solution_names, tests] = exercise;
    Digest digest = Digest::of_parts(framework, language, wanted, pack(given), test_sources, build, flags,
                                     requirements, secret, solution_names);
    for (const auto& [name, test] : tests) {
        const auto& [time_limit, id, file, first_line, last_line, command] = test;
        digest = Digest::of_parts(digest, name, time_limit, id, file, first_line, last_line,
                                  digest_of_case(command));
    }
    return digest;
}

Digest digest_of_source(const runner::Submission& submission) {
    [[maybe_unused]] const auto& [name, files, language, entry_point, own_file, macros, may_be_older] =
        submission;
    return Digest::of_parts(pack(files), language, entry_point, own_file, macros, may_be_older);
}

}  // namespace

Digest fingerprint_of(const problem::Problem& problem, const JudgeContext& context,
                      const std::stop_token& stop) {
    [[maybe_unused]] const auto& [name, limits, is_scored, allows_file_writing, tests, groups, protocol,
                                  checkers, interactor, static_validator, custom_grader,
                                  checkers_see_submission, task_type, max_passes, input_file, output_file,
                                  languages, included, exercise, channels, macros, module_name,
                                  has_whole_scores, allows_older_standard] = problem;
    std::vector<Digest> parts(tests.size());
    parallel_for(parts.size(), context.executor.jobs(), [&](std::size_t index) {
        parts[index] = digest_of_test(problem.tests[index], context.executor);
    });
    std::ranges::transform(groups, std::back_inserter(parts), digest_of_group);
    const auto add_program = [&](const std::optional<runner::Submission>& program) {
        parts.push_back(program ? fingerprint_of(*program, context, stop).value_or(digest_of_source(*program))
                                : Digest());
    };
    std::ranges::for_each(checkers, add_program);
    std::ranges::for_each(std::array{interactor, static_validator, custom_grader}, add_program);
    for (const auto& [language, files] : included) parts.push_back(Digest::of_parts(language, pack(files)));
    if (exercise) parts.push_back(digest_of_exercise(*exercise));
    if (channels) {
        const auto& [processes, passes_paths, adds_times] = *channels;
        parts.push_back(Digest::of_parts(processes, passes_paths, adds_times));
    }
    return Digest::of_parts(context.executor.machine(), digest_of_limits(limits), is_scored,
                            allows_file_writing, protocol, checkers_see_submission, task_type, max_passes,
                            input_file, output_file, languages, macros, module_name, has_whole_scores,
                            allows_older_standard, parts);
}

std::optional<Digest> fingerprint_of(const runner::Submission& submission, const JudgeContext& context,
                                     const std::stop_token& stop) {
    try {
        const std::vector<runner::Recipe>& recipes = context.languages.recipes();
        const auto recipe =
            std::ranges::find(recipes, context.languages.detect(submission), &runner::Recipe::code);
        if (recipe == recipes.end()) return std::nullopt;
        const std::optional<runner::Toolchain>& toolchain = context.languages.status(*recipe, stop).toolchain;
        if (!toolchain) return std::nullopt;
        const auto digest_of_tools = [](const runner::Toolchain* one) {
            return one != nullptr ? Digest::of_parts(one->recipe->settings.dump(), one->fingerprint)
                                  : Digest();
        };
        return Digest::of_parts(digest_of_source(submission), digest_of_tools(&*toolchain),
                                digest_of_tools(context.languages.faster_toolchain(recipe->code, stop)));
    } catch (const std::exception&) {
        return std::nullopt;  // Judging the submission will report the cause.
    }
}

bool is_worth_keeping(const problem::Judgement& judgement) {
    return !judgement.has_judge_error() && !judgement.was_disturbed &&
           std::ranges::none_of(judgement.tests, &problem::TestResult::was_disturbed);
}

}  // namespace grader::judge
