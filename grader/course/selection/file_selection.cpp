#include "course/selection/file_selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "course/downloads/notebooks.hpp"
#include "course/selection/exercise_files.hpp"
#include "course/selection/file_matching.hpp"
#include "course/selection/program_finder.hpp"
#include "course/selection/unexplained_files.hpp"
#include "judge/test_run.hpp"
#include "runner/language/linkage.hpp"
#include "runner/language/notebook.hpp"
#include "runner/language/source_encoding.hpp"

namespace grader::course {
namespace {

std::string which_is_meant(const HandedFiles& files) {
    return "unclear which file is meant: " + names_of(files);
}

std::string fault_of(const HandedFile& file) {
    return fmt::format("{}{} {}", file.kind == FileKind::archive ? "broken archive: " : "",
                       abridged(file.name, 100), file.fault);
}

bool is_named(const HandedFile& file, const std::string& named) {
    return !named.empty() && (file.name == named || path_matches(file.name, named));
}

bool may_hide_a_program(const HandedFile& file) {
    // A symlink without an extension may lead to a folder.
    return !file.fault.empty() &&
           (file.kind >= FileKind::source ||
            (!fs::path(file.name).has_extension() && !file.fault.starts_with(past_the_limit)));
}

/// Returns a doubt if the program mentions one of `files` by a name that another code page gives that file.
std::string doubt_about_file_names(const HandedFiles& program, const HandedFiles& files) {
    for (const HandedFile* file : files) {
        for (const std::string& part : split(fs::path(file->name).replace_extension().native(), '/')) {
            for (const std::string& reading : other_readings(part, western_zip_code_page)) {
                const auto mentions_it = [&](const HandedFile* used) {
                    return used->kind == FileKind::source && contains(used->content, reading) &&
                           !contains(used->content, part);
                };
                if (std::ranges::none_of(program, mentions_it)) continue;
                return fmt::format("the name {} is not in UTF-8, and may mean {}; rename that file",
                                   in_quotes(part), in_quotes(reading));
            }
        }
    }
    return "";
}

class Chooser {
public:
    Chooser(const std::vector<HandedFile>& files, const std::vector<Task>& tasks, const Words& named,
            const FileKinds& kinds, Platform platform)
        : tasks_(tasks), kinds_(kinds), finder_(kinds, platform), platform_(platform), own_(tasks.size()) {
        for (const HandedFile& file : files) {
            all_.push_back(&file);
            std::vector<std::size_t> owners = tasks_of_path(file.name, tasks, platform);
            // A file that an override gives to one problem is no longer a candidate for the others.
            const bool is_unclaimed = owners.empty();
            for (std::size_t task = 0; is_unclaimed && task < tasks.size(); ++task) {
                if (is_named(file, named[task])) owners.push_back(task);
            }
            if (owners.empty()) shared_.push_back(&file);
            for (const std::size_t task : owners) own_[task].push_back(&file);
        }
        if (tasks.size() > 1) leave_helpers_to_their_folders();
        latest_ = latest_versions(all_, platform_);
        if (!shared_.empty()) starts_ = finder_.among(latest_);
    }

    Choice choose(std::size_t index, const std::string& named) const {
        if (all_.empty()) return {GradingStatus::nothing_handed_in, "nothing handed in"};
        const Task& task = tasks_[index];
        HandedFiles candidates = own_[index];
        candidates.insert(candidates.end(), shared_.begin(), shared_.end());
        const HandedFiles pool = latest_versions(candidates, platform_);
        if (task.problem.exercise) return take_exercise(pool, task, named);
        if (!named.empty()) return take_named(named, pool, task);
        const HandedFileSet is_own(own_[index].begin(), own_[index].end());
        const HandedFiles own = those(pool, [&](const HandedFile& file) { return is_own.contains(&file); });
        if (std::optional<Choice> answers = take_answers(own, task)) return std::move(*answers);

        HandedFiles starts = finder_.among(own);
        const HandedFiles spare = spare_programs(pool);
        // The file that is named after the problem may lack a main function, and be part of a program whose
        // name matches no problem.
        const bool needs_a_spare =
            starts.empty() ? tasks_without_source() == 1 : !finder_.may_start(*starts.front());
        if (needs_a_spare && !spare.empty()) starts = spare;
        if (starts.empty()) return nothing_for(task, own, pool);
        const HandedFiles rivals = finder_.narrowed(starts, task);
        const HandedFiles likeliest = finder_.likeliest(rivals, task);
        if (likeliest.size() > 1) return {GradingStatus::unclear, which_is_meant(likeliest)};
        const HandedFile& start = *likeliest.front();
        const HandedFiles faulty = those(pool, may_hide_a_program);
        for (const HandedFile* file : faulty) {
            if (finder_.may_replace(*file, start, task)) return {GradingStatus::unreadable, fault_of(*file)};
        }
        Choice choice = take(start, pool, task);
        choice.is_left_over = finder_.among(own_[index]).empty();
        const bool had_earlier = finder_.among(own_[index]).size() > starts.size();
        if (starts.size() > 1 || had_earlier || !is_own.contains(&start))
            choice.remarks.push_back(why_chosen(start, starts, had_earlier));
        if (!faulty.empty()) choice.remarks.push_back(choice.doubt = fault_of(*faulty.front()));
        if (std::string doubt = doubt_about(start, rivals, spare, index); !doubt.empty())
            choice.doubt = std::move(doubt);
        return choice;
    }

private:
    /// Returns the reason to doubt that `start` is the program that the student meant, or an empty string if
    /// no other program could be meant.
    std::string doubt_about(const HandedFile& start, HandedFiles rivals, const HandedFiles& spare,
                            std::size_t index) const {
        const Task& task = tasks_[index];
        if (finder_.among(own_[index]).empty()) return none_is_named(task, {&start});
        // A program whose name matches no problem may be a later try at any problem, unless the assignment
        // gives patterns for the file.
        for (const HandedFile* file : task.patterns.empty() ? spare : HandedFiles()) {
            if (!holds(rivals, *file) && holds(finder_.narrowed({&start, file}, task), *file))
                rivals.push_back(file);
        }
        std::erase_if(rivals, [&](const HandedFile* file) {
            return file != &start && !ProgramFinder::could_be_meant(*file, start);
        });
        return rivals.size() > 1 ? which_is_meant(rivals) : "";
    }

    static std::string none_is_named(const Task& task, const HandedFiles& programs) {
        return fmt::format("unclear which file is meant: none is named for {}, and there is {}", task.id,
                           names_of(programs));
    }

    /// Gives a file such as "max/sum.py" to the problem "max", if the problem "sum" has a source elsewhere.
    void leave_helpers_to_their_folders() {
        for (std::size_t task = 0; task < own_.size(); ++task) {
            std::vector<std::pair<std::size_t, const HandedFile*>> strayed;
            const HandedFiles at_home = those(own_[task], [&](const HandedFile& file) {
                const std::vector<std::size_t> hosts =
                    tasks_of_path(fs::path(file.name).parent_path(), tasks_, platform_);
                const bool is_away = hosts.size() == 1 && hosts.front() != task;
                if (is_away) strayed.emplace_back(hosts.front(), &file);
                return !is_away;
            });
            if (finder_.among(at_home).empty()) continue;
            own_[task] = at_home;
            for (const auto& [host, file] : strayed) own_[host].push_back(file);
        }
    }

    /// Returns the programs whose names match no problem, and that no problem's file uses.
    HandedFiles spare_programs(const HandedFiles& pool) const {
        return those(starts_, [&](const HandedFile& file) {
            return holds(shared_, file) && holds(pool, file) && finder_.may_start(file);
        });
    }

    std::ptrdiff_t tasks_without_source() const {
        return std::ranges::count_if(own_,
                                     [&](const HandedFiles& files) { return finder_.among(files).empty(); });
    }

    static std::string why_chosen(const HandedFile& start, const HandedFiles& rivals, bool had_earlier) {
        const HandedFiles others = those(rivals, [&](const HandedFile& file) { return &file != &start; });
        const std::string name = abridged(start.name, 100);
        if (!others.empty()) return fmt::format("graded {}, not {}", name, names_of(others));
        return fmt::format("graded {}, {}", name,
                           had_earlier ? "the latest upload" : "the only program left for this problem");
    }

    Choice take(const HandedFile& start, HandedFiles pool, const Task& task) const {
        const HandedFileSet pooled(pool.begin(), pool.end());
        std::set<std::string> names;
        for (const HandedFile* file : pool) names.insert(unmarked_path(file->name, platform_));
        const runner::Recipe& recipe = *finder_.language(start);
        const runner::Linkage own = runner::linkage_of({start.name, false, start.content}, recipe);
        const auto is_linked = [&](const HandedFile& file) {
            return (recipe.is_source(file.name) || recipe.is_c_part(file.name)) &&
                   own.needs(runner::linkage_of({file.name, false, file.content}, recipe));
        };
        // The solution of one problem may use the solution of another, so files that `start` mentions or
        // calls are added to the pool.
        for (const HandedFile* file : latest_) {
            if (pooled.contains(file) || file->kind == FileKind::stray || !file->fault.empty()) continue;
            const std::string name = unmarked_path(file->name, platform_);
            if ((contains(start.content, stem_of_upload(name)) || is_linked(*file)) &&
                names.insert(name).second)
                pool.push_back(file);
        }
        // Only files that were read are assembled. A hand-in's limits bound their number, and so the cost.
        const HandedFiles read = those(
            pool, [](const HandedFile& file) { return file.kind != FileKind::stray && file.fault.empty(); });
        const AssembledProgram program = assemble_program(start, read, recipe, task.problem, platform_);
        Choice choice{GradingStatus::graded, "", program};
        choice.used = finder_.used_by(start, pool);
        choice.doubt = runner::doubt_about_encoding(program.submission, recipe);
        if (choice.doubt.empty()) choice.doubt = doubt_about_file_names(choice.used, read);
        for (const HandedFile* file : choice.used) {
            if (!file->fault.empty()) choice.doubt = fault_of(*file);
        }
        return choice;
    }

    Choice take_exercise(const HandedFiles& pool, const Task& task, const std::string& named) const {
        Choice choice = choose_exercise_files(pool, task, named, kinds_, platform_);
        const HandedFiles faulty = those(pool, may_hide_a_program);
        if (faulty.empty() || !named.empty()) return choice;
        if (!choice.program) return {GradingStatus::unreadable, fault_of(*faulty.front())};
        choice.remarks.push_back(choice.doubt = fault_of(*faulty.front()));
        return choice;
    }

    Choice take_named(const std::string& named, const HandedFiles& pool, const Task& task) const {
        HandedFiles found = those(all_, [&](const HandedFile& file) {
            return finder_.language(file) != nullptr && is_named(file, named);
        });
        prefer(found, [&](const HandedFile& file) { return file.name == named; });
        if (runner::is_notebook(named)) prefer(found, keeps_name_of_notebook);
        prefer(found, [&](const HandedFile& file) { return holds(pool, file); });
        if (found.size() > 1) found = finder_.among(found);
        if (found.size() == 1) return take(*found.front(), pool, task);
        return {GradingStatus::unclear,
                fmt::format("unclear which file is meant: the override names {}, and there is {}", named,
                            names_of(found.empty() ? all_ : found))};
    }

    /// Returns the name under which a file answers a test. The test's own name may end like a version mark,
    /// as "case-1" does.
    std::string name_of_answer(const HandedFile& file, const Task& task) const {
        const Words paths = possible_paths(file.name, platform_);
        const auto answers_a_test = [&](const std::string& path) {
            const runner::Submission alone{"", {{base_name(path), false, ""}}};
            return std::ranges::any_of(task.problem.tests, [&](const problem::TestCase& test) {
                return judge::answer_for(alone, test) != nullptr;
            });
        };
        const auto found = paths.size() > 1 ? std::ranges::find_if(paths, answers_a_test) : paths.end();
        return base_name(found == paths.end() ? paths.back() : *found);
    }

    std::optional<Choice> take_answers(const HandedFiles& own, const Task& task) const {
        if (!judge::takes_answers(task.problem)) return std::nullopt;
        std::string doubt;
        AssembledProgram answers{
            {task.id, {}}, those(own, [](const HandedFile& file) { return file.kind == FileKind::data; })};
        for (const HandedFile* file : answers.files) {
            if (!file->fault.empty()) return Choice{GradingStatus::unreadable, fault_of(*file)};
            const std::string name = name_of_answer(*file, task);
            if (const File* other = find_file(answers.submission.files, name);
                other != nullptr && other->content != file->content)
                doubt = "unclear which file is meant: several stand for " + abridged(name, 100);
            put_file(answers.submission.files, {name, false, file->content});
        }
        const auto is_answered = [&](const problem::TestCase& test) {
            return judge::answer_for(answers.submission, test) != nullptr;
        };
        if (std::ranges::none_of(task.problem.tests, is_answered)) return std::nullopt;
        return Choice{GradingStatus::graded, "", answers, {}, doubt, answers.files};
    }

    Choice nothing_for(const Task& task, const HandedFiles& own, const HandedFiles& pool) const {
        if (const HandedFiles faulty = those(pool, may_hide_a_program); !faulty.empty())
            return {GradingStatus::unreadable, fault_of(*faulty.front())};
        if (const HandedFiles spare = spare_programs(pool); !spare.empty())
            return {GradingStatus::unclear, none_is_named(task, spare)};
        if (finder_.among(latest_).empty())
            return {GradingStatus::no_source, "no source file, only " + names_of(latest_)};
        if (!own.empty()) return {GradingStatus::no_source, "no source file, only " + names_of(own)};
        return {GradingStatus::nothing_handed_in, "nothing handed in for it"};
    }

    const std::vector<Task>& tasks_;
    const FileKinds& kinds_;
    ProgramFinder finder_;
    Platform platform_;
    HandedFiles all_;
    HandedFiles latest_;
    /// These are the entry files of the programs among `latest_`. The list is empty unless some file is
    /// shared.
    HandedFiles starts_;
    HandedFiles shared_;
    std::vector<HandedFiles> own_;
};

}  // namespace

std::string_view to_string(GradingStatus status) {
    return std::array{"graded",  "nothing_handed_in", "no_source",  "unreadable",
                      "unclear", "language_missing",  "judge_error"}
        .at(static_cast<std::size_t>(status));
}

std::vector<Choice> choose_programs(const std::vector<HandedFile>& files, const std::vector<Task>& tasks,
                                    const Words& named, const FileKinds& kinds, Platform platform) {
    const Chooser chooser(files, tasks, named, kinds, platform);
    std::vector<Choice> choices;
    choices.reserve(tasks.size());
    for (std::size_t index = 0; index < tasks.size(); ++index)
        choices.push_back(chooser.choose(index, named[index]));
    weigh_unexplained_files(choices, files, tasks, named, kinds, platform);
    return choices;
}

}  // namespace grader::course
