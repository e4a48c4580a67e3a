// This file builds a submission as most task types do: it applies the problem's limits on language and size,
// adds the included files, and compiles.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/tasks/task_type.hpp"
#include "problem/formats/program_roles.hpp"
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

/// Gives the submission the problem's macros, and the name under which the included files import it.
void fit_to_problem(const problem::Problem& problem, runner::Submission& submission) {
    submission.macros = problem.macros;
    submission.may_be_older = problem.allows_older_standard;
    if (included_for(problem, submission.language).empty() || submission.files.size() != 1) return;
    if (const std::optional<std::string> name = module_file_name(problem, submission.files.front().name)) {
        submission.files.front().name = *name;
        submission.entry_point.clear();
        submission.own_file.clear();
    }
}

}  // namespace

std::optional<std::string> module_file_name(const problem::Problem& problem, const std::string& source) {
    // In the other languages, a source's file name is of no importance to the files that use it.
    if (problem.module_name.empty() || !problem::has_ending(source, " .hs .js .pas .py .rb .rs "))
        return std::nullopt;
    const std::string ending = ascii_lower(fs::path(source).extension().native());
    std::string name = problem.module_name + ending;
    if (ending == ".hs")
        name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name;
}

runner::Build build_solution(const problem::Problem& problem, runner::Submission submission,
                             runner::Languages& languages, const std::stop_token& stop) {
    submission.language = languages.detect(submission);
    fit_to_problem(problem, submission);
    return languages.build_including(submission, included_for(problem, submission.language), {}, stop,
                                     runner::KeptBuilds::all);
}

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
    fit_to_problem(problem, submission);
    runner::Build build = languages.build_including(submission, included_for(problem, submission.language),
                                                    problem.limits.compilation, stop, kept);
    if (build.program) submission.entry_point = build.program->entry_point;
    return build;
}

}  // namespace grader::judge
