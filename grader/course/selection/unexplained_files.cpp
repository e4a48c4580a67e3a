#include "course/selection/unexplained_files.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/downloads/notebooks.hpp"
#include "course/selection/file_matching.hpp"
#include "runner/language/parts.hpp"

namespace grader::course {
namespace {

/// Returns whether this is a file that projects have beside their programs, such as a README.
bool is_project_file(const HandedFile& file, Platform platform) {
    const fs::path name = fs::path(ascii_lower(unmarked_path(file.name, platform))).filename();
    return contains(" readme license licence makefile cmakelists requirements pom __init__ ",
                    " " + name.stem().string() + " ") ||
           (name.has_extension() && contains(" .iml .sln .vcxproj .filters .csproj .cbp .gradle .toml ",
                                             " " + name.extension().string() + " "));
}

bool is_starter_file(const HandedFile& file, const std::vector<Task>& tasks) {
    return std::ranges::any_of(tasks, [&](const Task& task) {
        return std::ranges::any_of(task.starter, [&](const File& given) {
            // The content of a stray file is never read.
            return file.kind == FileKind::stray ? base_name(given.name) == base_name(file.name)
                                                : given.content == file.content;
        });
    });
}

/// Returns whether a file may be a program in another format, as "sum.ipynb", "sum.py.txt" and "sum.py.pdf"
/// are. An editor's backup is excluded, since it is older than the original.
bool may_be_a_program_in_disguise(const HandedFile& file, const FileKinds& kinds, Platform platform) {
    const fs::path name = ascii_lower(unmarked_path(file.name, platform));
    if (file.kind == FileKind::source || !name.has_extension()) return keeps_name_of_notebook(file);
    return contains(" .txt .pdf .doc .docx .rtf .html .download ", " " + name.extension().string() + " ") &&
           kinds.of(name.stem()) == FileKind::source;
}

/// Returns whether a text file contains input or output code, but has an extension that no language uses, as
/// in "sum.txt" or "sum.pyw".
bool is_unrecognised_source(const HandedFile& file) {
    const auto is_backup = [&](std::string_view ending) { return file.name.ends_with(ending); };
    if (file.kind != FileKind::data || runner::is_put_aside(file.name) ||
        std::ranges::any_of(std::array{"~", "#", ".bak", ".orig"}, is_backup))
        return false;
    const std::string text = ascii_lower(decode_unicode(file.content));
    constexpr std::array signs = {"input(",    "stdin",    "scanf",      "cin >>",  "cin>>",
                                  "system.in", "readline", "print(",     "printf(", "println",
                                  "cout <<",   "cout<<",   "console.log"};
    return text.find('\0') == std::string::npos &&
           std::ranges::any_of(signs, [&](std::string_view sign) { return contains(text, sign); });
}

class UnexplainedFiles {
public:
    UnexplainedFiles(const std::vector<Choice>& choices, const std::vector<HandedFile>& files,
                     const std::vector<Task>& tasks, const FileKinds& kinds, Platform platform)
        : tasks_(tasks), kinds_(kinds), platform_(platform), unused_(tasks.size()), misread_(tasks.size()) {
        HandedFileSet used;
        for (const Choice& choice : choices) used.insert(choice.used.begin(), choice.used.end());
        HandedFileSet built;
        for (const Choice& choice : choices) {
            if (choice.program) built.insert(choice.program->files.begin(), choice.program->files.end());
        }
        HandedFiles all;
        for (const HandedFile& file : files) all.push_back(&file);
        const HandedFiles latest = latest_versions(all, platform);
        for (const HandedFile* file : latest) {
            if (used.contains(file) || is_project_file(*file, platform) || is_starter_file(*file, tasks))
                continue;
            const std::vector<std::size_t> owners = tasks_of_path(file->name, tasks, platform);
            for (std::size_t task = 0; task < tasks.size(); ++task) {
                if (owners.empty() || std::ranges::count(owners, task) > 0) unused_[task].push_back(file);
            }
            const bool is_program = (kinds.language_of(file->name) != nullptr && !built.contains(file) &&
                                     !runner::is_put_aside(file->name)) ||
                                    is_unrecognised_source(*file);
            if (is_program && tasks_of_path(base_name(file->name), tasks, platform).empty())
                unnamed_.push_back(file);
        }
        for (const HandedFile* file :
             those(all, [](const HandedFile& one) { return one.kind == FileKind::source; })) {
            if (possible_paths(file->name, platform).size() == 1) continue;
            for (const std::size_t task : possible_tasks_of_path(file->name, tasks, platform)) {
                if (misread_[task].empty() || misread_[task].back() != file) misread_[task].push_back(file);
            }
        }
    }

    void weigh_missing(std::size_t task, Choice& choice) const {
        if (!misread_[task].empty()) {
            choice = {GradingStatus::unclear, "unclear which problem is meant: " + names_of(misread_[task])};
        } else if (!unused_[task].empty()) {
            choice = {GradingStatus::no_source,
                      "no source file for it, but there is " + names_of(unused_[task])};
        } else if (!unnamed_.empty()) {
            choice = {GradingStatus::unclear, "unclear which problem is meant: " + names_of(unnamed_)};
        }
    }

    /// Returns the unused files that may have been meant in place of the program, or of one of its files.
    HandedFiles rivals_of(std::size_t task, const HandedFiles& program) const {
        std::map<std::string, const HandedFile*> by_name;
        std::uint64_t serial = 0;
        bool has_own_work = false;
        for (const HandedFile* file : program) {
            by_name[unmarked_path(file->name, platform_)] = file;
            serial = std::max(serial, file->upload->serial);
            has_own_work = has_own_work || (!trim(file->content).empty() && !is_starter_file(*file, tasks_));
        }
        const bool has_attempts = platform_ == Platform::blackboard || platform_ == Platform::brightspace;
        return those(unused_[task], [&](const HandedFile& file) {
            if (const auto twin = by_name.find(unmarked_path(file.name, platform_)); twin != by_name.end())
                return twin->second->content != file.content;
            // A shell script is a rival only if it is named after the problem. Any other script is taken for
            // a tool that builds or tries the program.
            const runner::Recipe* language = kinds_.language_of(file.name);
            const bool is_named_script =
                language != nullptr && language->auxiliary &&
                ascii_lower(stem_of_upload(base_name(unmarked_path(file.name, platform_)))) ==
                    ascii_lower(tasks_[task].id);
            return !has_own_work || is_named_script || is_unrecognised_source(file) ||
                   may_be_a_program_in_disguise(file, kinds_, platform_) ||
                   (has_attempts && file.upload->serial > serial);
        });
    }

private:
    const std::vector<Task>& tasks_;
    const FileKinds& kinds_;
    Platform platform_;
    /// For each task, these are the unused files whose names match that task or no task.
    std::vector<HandedFiles> unused_;
    /// For each task, these are the sources that would belong to it if a version mark in their names were
    /// read differently.
    std::vector<HandedFiles> misread_;
    /// These are the unused programs whose own names mention no task, though their folders may.
    HandedFiles unnamed_;
};

}  // namespace

void weigh_unexplained_files(std::vector<Choice>& choices, const std::vector<HandedFile>& files,
                             const std::vector<Task>& tasks, const Words& named, const FileKinds& kinds,
                             Platform platform) {
    const UnexplainedFiles unexplained(choices, files, tasks, kinds, platform);
    for (std::size_t task = 0; task < choices.size(); ++task) {
        Choice& choice = choices[task];
        if (choice.status == GradingStatus::nothing_handed_in) unexplained.weigh_missing(task, choice);
        if (!choice.program || !choice.doubt.empty() || !named[task].empty()) continue;
        if (const HandedFiles rivals = unexplained.rivals_of(task, choice.used); !rivals.empty())
            choice.doubt =
                "unclear which file is meant: " + names_of(choice.used) + ", or " + names_of(rivals);
    }
}

}  // namespace grader::course
