#include "contest/actions/validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "base/archive.hpp"
#include "base/archive_reader.hpp"
#include "base/base.hpp"
#include "base/display.hpp"
#include "base/files.hpp"
#include "base/unicode.hpp"
#include "contest/actions/typed_text.hpp"
#include "judge/judge.hpp"
#include "problem/package/hand_in.hpp"
#include "problem/package/wanted_files.hpp"
#include "runner/language/guess.hpp"
#include "runner/language/notebook.hpp"

namespace grader::contest {
namespace {

[[noreturn]] void refuse_size(Bytes limit) {
    throw RuleViolation(fmt::format("That is more than this problem's limit of {}.", format_size(limit)));
}

[[noreturn]] void refuse_count() {
    throw RuleViolation(fmt::format("A submission may have at most {} files.", max_submitted_files));
}

void convert_uploaded_notebooks(Files& files) {
    try {
        runner::convert_notebooks(files);
    } catch (const InputError& error) {
        const Diagnostic& fault = error.diagnostics().front();
        throw RuleViolation(fmt::format("{} {}; {}.", in_quotes(fault.path), fault.message, fault.hint));
    }
}

Files files_in_zip(const File& upload, Bytes limit) {
    Files files;
    try {
        ArchiveReader zip(upload.name, upload.content);
        Bytes room = limit;
        Bytes notebook_room = room_for_notebooks;
        while (const auto entry = zip.next()) {
            const std::string name = replace_all(entry->name, "\\", "/");
            if (entry->is_folder || name.ends_with('/') ||
                std::ranges::any_of(split(name, '/'), is_junk_file))
                continue;
            if (entry->link) throw RuleViolation("The zip holds a link. Zip the files themselves.");
            Bytes& left = runner::is_notebook(name) ? notebook_room : room;
            if (entry->size > left) refuse_size(runner::is_notebook(name) ? room_for_notebooks : limit);
            if (files.size() == max_submitted_files) refuse_count();
            left -= entry->size;
            files.push_back({name, false, zip.content()});
        }
        convert_uploaded_notebooks(files);
        if (!problem::add_named_files_of_upload(files, upload, room)) refuse_size(limit);
    } catch (const InputError&) {
        throw RuleViolation("The zip is damaged or has a password. Zip the files again.");
    }
    return files;
}

Files uploaded_files(Files files, Bytes limit) {
    // Some browsers send the whole path.
    for (File& file : files) file.name.erase(0, file.name.find_last_of("/\\") + 1);
    if (files.size() == 1 && is_archive_name(files.front().name)) files = files_in_zip(files.front(), limit);
    if (files.size() > max_submitted_files) refuse_count();
    std::set<std::string> names;
    for (File& file : files) {
        file.name = decode_file_names({file.name}).front();
        if (!is_safe_relative_path(file.name) || file.name.size() > NAME_MAX ||
            printable_line(file.name) != file.name)
            throw RuleViolation(
                fmt::format("The file name {} cannot be used. Rename the file.", in_quotes(file.name)));
        if (!names.insert(file.name).second)
            throw RuleViolation(
                fmt::format("Two files are called {}. Send each once.", in_quotes(file.name)));
        if (is_elf(file.content) || file.content.starts_with(std::string_view("MZ\x90\0", 4)) ||
            file.content.starts_with("\xca\xfe\xba\xbe"))
            throw RuleViolation(
                fmt::format("{} is a built program. Submit its source.", in_quotes(file.name)));
    }
    convert_uploaded_notebooks(files);
    return files;
}

std::string names_of(const std::vector<const runner::Recipe*>& recipes) {
    Words names;
    for (const runner::Recipe* recipe : recipes) names.push_back(recipe->name);
    return join(names, ", ");
}

const runner::Recipe& offered_recipe(const std::vector<const runner::Recipe*>& offered,
                                     const std::string& code) {
    const auto found = std::ranges::find(offered, code, &runner::Recipe::code);
    if (found == offered.end())
        throw RuleViolation("That language cannot be used here. Use one of: " + names_of(offered) + ".");
    return **found;
}

std::string language_by_endings(const ContestLanguages& languages, const problem::Problem& problem,
                                const runner::Submission& submission,
                                const std::vector<const runner::Recipe*>& offered) {
    std::vector<const runner::Recipe*> fitting;
    std::ranges::copy_if(offered, std::back_inserter(fitting), [&](const runner::Recipe* recipe) {
        return std::ranges::any_of(submission.files,
                                   [&](const File& file) { return recipe->is_source(file.name); });
    });
    try {
        std::string code = judge::language_of(problem, submission, languages.known);
        if (code == judge::answers_language || std::ranges::count(offered, code, &runner::Recipe::code) > 0)
            return code;
        if (fitting.size() == 1) return fitting.front()->code;
    } catch (const InputError& error) {
        if (!fitting.empty()) {
            throw RuleViolation("The submission " + error.diagnostics().front().message +
                                ". Choose its language from the list.");
        }
    }
    throw RuleViolation("The file's ending is that of no language here. Choose one of: " + names_of(offered) +
                        ".");
}

File file_from_editor(Draft& draft, const std::vector<const runner::Recipe*>& offered) {
    if (draft.language.empty()) {
        Words codes;
        for (const runner::Recipe* recipe : offered) codes.push_back(recipe->code);
        const std::optional<std::string> guess = runner::guess_language(draft.text, codes);
        if (!guess) throw RuleViolation("The language is not clear from the text. Choose it from the list.");
        draft.language = *guess;
    }
    // Browsers send each line's end as CRLF.
    return {"main" + offered_recipe(offered, draft.language).extensions.front(), false,
            replace_all(draft.text, "\r\n", "\n")};
}

/// Gives the editor's text the name of the wanted source, and refuses files among which the exercise finds
/// none.
void name_as_wanted(const problem::Exercise& exercise, bool is_from_editor, Files& files) {
    if (is_from_editor) files.front().name = problem::wanted_name_for(exercise, files.front().name);
    if (problem::take_wanted_files(exercise, files).files.empty())
        throw RuleViolation("This exercise needs " + join(exercise.wanted, " and ") + ". Rename your file.");
}

}  // namespace

Bytes size_limit_of(const problem::Problem& problem) {
    return std::min(answers_limit, judge::takes_answers(problem)
                                       ? answers_limit
                                       : problem.limits.code.value_or(default_code_limit));
}

Bytes largest_submission(const Repository& repository, jobs::ProblemStore& problem_store) {
    Bytes largest = default_code_limit;
    const ReadView read_view = repository.read();
    for (const auto& [id, problem] : read_view->problems)
        largest = std::max(largest, size_limit_of(problem_store.get(problem.package).problem));
    return largest;
}

std::string size_advice(Bytes largest_submission) {
    return fmt::format("A submission may have at most {}, or {} with a notebook's outputs.",
                       format_size(largest_submission),
                       format_size(std::max(largest_submission, room_for_notebooks)));
}

std::vector<const runner::Recipe*> languages_for(const ContestLanguages& languages,
                                                 const problem::Problem& problem) {
    std::vector<const runner::Recipe*> recipes;
    std::ranges::copy_if(languages.offered, std::back_inserter(recipes), [&](const runner::Recipe* recipe) {
        return judge::allows_language(problem, recipe->code);
    });
    return recipes;
}

runner::Submission submission_from(const ContestLanguages& languages, const problem::Problem& problem,
                                   Draft draft) {
    const std::vector<const runner::Recipe*> offered = languages_for(languages, problem);
    const Bytes limit = size_limit_of(problem);
    runner::Submission submission{"submission", {}};
    const bool is_from_editor = draft.uploads.empty();
    if (!is_from_editor) {
        submission.files = uploaded_files(std::move(draft.uploads), limit);
    } else if (!trim(draft.text).empty()) {
        submission.files = {file_from_editor(draft, offered)};
    }
    Bytes size = 0;
    for (const File& file : submission.files) size += file.content.size();
    if (size == 0)
        throw RuleViolation(
            "There is nothing to run. Choose a file that is not empty, or write in the editor.");
    if (size > limit) refuse_size(limit);
    if (problem.exercise) name_as_wanted(*problem.exercise, is_from_editor, submission.files);
    submission.language = draft.language.empty()
                              ? language_by_endings(languages, problem, submission, offered)
                              : offered_recipe(offered, draft.language).code;
    if (!trim(draft.entry_point).empty())
        submission.entry_point = checked_name(draft.entry_point, "The entry point");
    return submission;
}

}  // namespace grader::contest
