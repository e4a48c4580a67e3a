// This file builds a submission as most task types do: it applies the problem's limits on language and size,
// adds the included files, and compiles.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "judge/tasks/task_type.hpp"
#include "runner/language/folder.hpp"

namespace grader::judge {
namespace {

/// Returns the package format's code for a language. That format has one code for Python 3, whichever
/// interpreter runs it.
std::string format_code(const std::string& language) {
    return language == "pypy3" ? "python3" : language;
}

Bytes size_of_source(const runner::Submission& submission) {
    Bytes size = 0;
    for (const File& file : submission.files) size += file.content.size();
    return size;
}

Files included_for(const problem::Problem& problem, const std::string& language) {
    auto included = problem.included.find(format_code(language));
    if (included == problem.included.end()) included = problem.included.find("default");
    return included == problem.included.end() ? Files() : included->second;
}

/// Returns why the problem refuses this submission, or nothing if it accepts the language and the size.
std::optional<std::string> refusal_of(const problem::Problem& problem, const runner::Submission& submission) {
    if (!allows_language(problem, submission.language)) {
        return fmt::format("this problem must be solved in {}, not in {}", join(problem.languages, " or "),
                           submission.language);
    }
    const Bytes size = size_of_source(submission);
    if (!problem.limits.code || size <= *problem.limits.code ||
        submission.language == runner::executable_language)
        return std::nullopt;
    return fmt::format("the source has {}, which is more than the limit of {}", format_size(size),
                       format_size(*problem.limits.code));
}

}  // namespace

bool allows_language(const problem::Problem& problem, const std::string& code) {
    return problem.languages.empty() || std::ranges::count(problem.languages, format_code(code)) > 0;
}

void add_included_files(const problem::Problem& problem, runner::Submission& submission) {
    if (submission.files.size() == 1) submission.own_file = submission.files.front().name;
    for (File& file : included_for(problem, submission.language)) put_file(submission.files, std::move(file));
}

runner::Build TaskType::build(const problem::Problem& problem, runner::Submission& submission,
                              runner::KeptBuilds kept, runner::Languages& languages,
                              const std::stop_token& stop) const {
    // A report or a picture beside the program must not take the submission past the size limit.
    const runner::Recipe* recipe = languages.find_recipe(submission.language);
    if (recipe != nullptr && problem.limits.code && size_of_source(submission) > *problem.limits.code) {
        if (Files used = runner::files_in_use(submission, *recipe); !used.empty())
            submission.files = std::move(used);
    }
    if (std::optional<std::string> refusal = refusal_of(problem, submission))
        return {std::nullopt, std::move(*refusal)};
    runner::Build build = languages.build_including(submission, included_for(problem, submission.language),
                                                    problem.limits.compilation, stop, kept);
    if (build.program) submission.entry_point = build.program->entry_point;
    return build;
}

}  // namespace grader::judge
