#include "course/selection/exercise_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/checked_value.hpp"
#include "course/selection/file_matching.hpp"
#include "problem/package/wanted_files.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/parts.hpp"
#include "runner/language/source_encoding.hpp"

namespace grader::course {
namespace {

class ExerciseChooser {
public:
    ExerciseChooser(const HandedFiles& pool, const Task& task, const FileKinds& kinds, Platform platform)
        : pool_(pool),
          task_(task),
          exercise_(checked_value(task.problem.exercise)),
          kinds_(kinds),
          platform_(platform) {}

    Choice choose(const std::string& named) {
        HandedFiles chosen = those(
            pool_, [&](const HandedFile& file) { return !named.empty() && path_matches(file.name, named); });
        prefer(chosen, [&](const HandedFile& file) { return file.name == named; });
        if (!named.empty() && chosen.size() != 1)
            return {GradingStatus::unclear,
                    fmt::format("unclear which file is meant: the override names {}, and there is {}", named,
                                names_of(chosen.empty() ? pool_ : chosen))};
        problem::WantedFiles taken = take(chosen.empty() ? nullptr : chosen.front());
        if (!taken.ambiguity.empty())
            return {GradingStatus::unclear, "unclear which file is meant: " + taken.ambiguity};
        const std::optional<std::string> lack = problem::lacking_files_note(exercise_, taken.files);
        if (taken.files.empty()) return without_wanted_files(lack.value_or(""));

        Choice choice{GradingStatus::graded, "",
                      AssembledProgram{{task_.id, std::move(taken.files), exercise_.language}, {}}};
        for (const std::size_t origin : taken.origins) choice.used.push_back(offered_[origin]);
        AssembledProgram& program = checked_value(choice.program);
        program.files = choice.used;
        if (lack) choice.remarks.push_back(*lack);
        if (named.empty()) choice.doubt = doubt_about(program, lack);
        return choice;
    }

private:
    /// Returns the name that the student gave the file, which may itself end like a version mark.
    std::string own_name_of(const HandedFile& file) const {
        const Words paths = possible_paths(file.name, platform_);
        const auto wanted =
            std::ranges::find_if(paths, [&](const std::string& path) { return asks_for(task_, path); });
        return wanted != paths.end() ? *wanted : paths.back();
    }

    /// Returns the wanted name that the file stands for by an override: its own, or the first of its
    /// extension.
    std::string name_by_override(const HandedFile& file) const {
        const fs::path own = own_name_of(file);
        return asks_for(task_, own)
                   ? own
                   : own.parent_path() / runner::file_name_of(problem::wanted_name_for(exercise_, own));
    }

    problem::WantedFiles take(const HandedFile* chosen) {
        const std::string chosen_name = chosen != nullptr ? name_by_override(*chosen) : "";
        Files files;
        for (const HandedFile* file : pool_) {
            const bool is_chosen = chosen != nullptr && file == chosen;
            const std::string name = is_chosen ? chosen_name : own_name_of(*file);
            const bool is_passed_over = chosen != nullptr && !is_chosen &&
                                        runner::file_name_of(name) == runner::file_name_of(chosen_name);
            // The content of a document is never read, but a test may look for a wanted report.
            const bool is_readable =
                file->fault.empty() && (file->kind != FileKind::stray || asks_for(task_, name));
            if (is_passed_over || !is_readable) continue;
            files.push_back({name, false, file->content});
            offered_.push_back(file);
        }
        return problem::take_wanted_files(exercise_, files);
    }

    bool is_from_instructor(const HandedFile& file) const {
        const auto is_same = [&](const File& known) { return known.content == file.content; };
        const auto has_its_name = [&](const File& known) {
            return runner::file_name_of(known.name) == runner::file_name_of(file.name);
        };
        return std::ranges::any_of(task_.starter, is_same) ||
               std::ranges::any_of(exercise_.given, has_its_name);
    }

    HandedFiles unused_sources(const HandedFiles& used) const {
        const HandedFileSet is_used(used.begin(), used.end());
        return those(pool_, [&](const HandedFile& file) {
            return file.kind == FileKind::source && !is_used.contains(&file) && !is_from_instructor(file);
        });
    }

    Choice without_wanted_files(const std::string& lack) const {
        if (pool_.empty()) return {GradingStatus::nothing_handed_in, "nothing handed in for it"};
        const HandedFiles sources = unused_sources({});
        return {sources.empty() ? GradingStatus::no_source : GradingStatus::unclear,
                lack + ", only " + names_of(sources.empty() ? pool_ : sources)};
    }

    std::string doubt_about(const AssembledProgram& program, const std::optional<std::string>& lack) const {
        const HandedFiles unused = unused_sources(program.files);
        std::map<std::string, const HandedFile*> by_name;
        for (const HandedFile* file : program.files)
            by_name[ascii_lower(runner::file_name_of(own_name_of(*file)))] = file;
        const bool is_only_starter = std::ranges::all_of(
            program.files, [&](const HandedFile* file) { return is_from_instructor(*file); });
        const HandedFiles rivals = those(unused, [&](const HandedFile& file) {
            const auto twin = by_name.find(ascii_lower(runner::file_name_of(own_name_of(file))));
            const bool differs = twin != by_name.end() && twin->second->content != file.content;
            return (differs || lack || is_only_starter) && !runner::is_put_aside(file.name);
        });
        if (!rivals.empty() && lack) return *lack + ", but there is " + names_of(rivals);
        if (!rivals.empty())
            return "unclear which file is meant: " + names_of(program.files) + ", or " + names_of(rivals);
        const runner::Recipe* recipe = kinds_.language_of(program.submission.files.front().name);
        return recipe != nullptr ? runner::doubt_about_encoding(program.submission, *recipe) : "";
    }

    const HandedFiles& pool_;
    const Task& task_;
    const problem::Exercise& exercise_;
    const FileKinds& kinds_;
    Platform platform_;
    /// take_wanted_files() was given these files, in this order.
    HandedFiles offered_;
};

}  // namespace

bool asks_for(const Task& task, const std::string& path) {
    const std::string name = ascii_lower(runner::file_name_of(path));
    return task.problem.exercise &&
           std::ranges::any_of(task.problem.exercise->wanted, [&](const std::string& wanted) {
               return ascii_lower(runner::file_name_of(wanted)) == name;
           });
}

Choice choose_exercise_files(const HandedFiles& pool, const Task& task, const std::string& named,
                             const FileKinds& kinds, Platform platform) {
    return ExerciseChooser(pool, task, kinds, platform).choose(named);
}

}  // namespace grader::course
