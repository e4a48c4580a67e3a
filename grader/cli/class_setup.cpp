#include "cli/class_setup.hpp"

#include <algorithm>

#include "base/cgroup.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/progress.hpp"
#include "course/documents.hpp"
#include "jobs/problem_store.hpp"
#include "judge/exercise/builder.hpp"
#include "judge/exercise/requirements.hpp"
#include "problem/compare/prompts.hpp"
#include "problem/formats/exercise/exercise_format.hpp"

namespace grader::cli {
namespace {

template <class Enum>
Enum enumerator_called(const char* flag, const std::string& name, const Words& names) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw InputError(flag, "cannot be " + in_quotes(name), suggestion(name, names));
    return static_cast<Enum>(found - names.begin());
}

/// Fills in the task's own settings where the command line gave none.
ProblemOptions options_for_task(ProblemOptions options, const course::Task& task) {
    LimitOptions& limits = options.limits;
    if (!limits.seconds && task.time_limit) limits.seconds = to_seconds(*task.time_limit);
    if (!limits.memory_mib && task.memory_limit) limits.memory_mib = *task.memory_limit / MiB;
    if (!options.compare_flags) options.compare_flags = task.compare_flags;
    return options;
}

bool asks_to_ignore_prompts(const ProblemOptions& options) {
    return options.ignores_prompts ||
           contains(options.compare_flags.value_or(""), problem::ignore_prompts_flag);
}

/// Applies the key ignore_prompts. The assignment's key only warns of a problem to which it cannot apply.
void apply_prompt_key(const course::Task& task, problem::Problem& problem, Diagnostics& findings) {
    if (!task.ignores_prompts) return;
    const std::optional<std::string> obstacle = set_ignoring_prompts(problem, *task.ignores_prompts);
    if (!obstacle || !*task.ignores_prompts) return;
    const bool is_own_key = task.settings.is_map() && task.settings.has("ignore_prompts");
    // Nobody expects the assignment's key to change the tests of an exercise, so that needs no warning.
    if (problem.exercise && !is_own_key) return;
    findings.add(
        task.settings.diagnostic(is_own_key ? Severity::error : Severity::warning,
                                 "ignore_prompts has no effect on " + task.id + ", which " + *obstacle,
                                 "write \"ignore_prompts: false\" for this problem"));
}

/// Returns what every student of an exercise may have been given. A copy of its solution must still be found.
Files files_given_by_exercise(const fs::path& path) {
    Diagnostics unheard;
    const problem::Package package = problem::load_package(path, unheard);
    return judge::merged(package.exercise_plan.starter, checked_value(package.problem.exercise).given);
}

/// In an autograder, the file of this name holds the problem's id in the problem store beside it.
constexpr const char* autograder_problem_list = "autograder-problem";
/// This value stands for a memory limit that neither the package nor the assignment sets. The autograder
/// replaces it by the default for its container.
constexpr Bytes memory_of_container = 0;

void take_exported_problem(course::Task& task, const AssignmentOptions& options) {
    if (!options.may_be_autograder)
        throw InputError(task.package, "is part of an autograder for Gradescope",
                         "give the problem that it was exported from");
    jobs::ProblemStore problem_store(task.package);
    task.set_problem(
        {}, problem_store.get(std::string(trim(read_file(task.package / autograder_problem_list)))).problem);
    if (task.problem.limits.memory == memory_of_container)
        task.problem.limits.memory = default_memory_limit();
    options_for_task(options.problem, task).limits.apply_to(task.problem);
}

}  // namespace

void add_class_arguments(const Subcommand& command, ClassOptions& options) {
    command.one(
        "HANDINS", options.hand_ins,
        "A zip from Canvas, Moodle, Blackboard or Brightspace, or a file or a folder for each student");
    command.text("--roster", "FILE", options.roster, "The class list, as CSV");
    command.text("--layout", "auto|canvas|moodle|blackboard|brightspace|plain|gradescope", options.layout,
                 "How the hand-ins are named");
    command.repeated("--base", "PATH", options.base,
                     "Starter code, which is no sign of copying; may be repeated");
    command.repeated("--earlier", "HANDINS", options.earlier,
                     "Compare with an earlier year's too; may be repeated");
}

void add_feedback_flags(const Subcommand& command, AssignmentOptions& options) {
    command.text("--show", "nothing|verdict|line|everything", options.show,
                 "What students see of secret tests; the default is line");
    command.text("--language", "CODE", options.language,
                 "A language to prefer, such as pypy3, or to install on Gradescope");
}

authoring::Export problem_for_autograder(const problem::Package& package, const course::Task& task) {
    problem::Problem problem = task.problem;
    if (!package.states_memory_limit && !task.memory_limit) problem.limits.memory = memory_of_container;
    const TemporaryFolder folder;
    authoring::Export result;
    result.add(autograder_problem_list, jobs::ProblemStore(folder.path()).put({.problem = problem}) + "\n");
    for (const fs::path& path : entries_of(folder.path()))
        result.files[path.filename()] = {problem::DataFile(Blob::read(path))};
    return result;
}

void check_requirements(const course::Assignment& assignment, Runtime& runtime, Diagnostics& findings) {
    const Yaml listed = assignment.settings["requires"];
    for (const std::string& name : listed.words()) {
        if (!judge::language_that_has(name, runtime.context().languages, runtime.stop()))
            findings.add(listed.diagnostic(Severity::error, name + " is not installed, so nobody was graded",
                                           "install it for the language that \"grader doctor\" shows"));
    }
}

void prepare_task(course::Task& task, const AssignmentOptions& options, Runtime& runtime,
                  Diagnostics& findings, const TaskVisitor& visit) {
    if (!options.show.empty())
        task.feedback_policy.secret =
            enumerator_called<problem::Show>("--show", options.show, problem::show_names());
    if (fs::exists(task.package / autograder_problem_list)) return take_exported_problem(task, options);
    judge::ProblemReport report{task.package};
    work_on_problem(report, options_for_task(options.problem, task), runtime, [&](problem::Package& package) {
        ProgressBar progress;
        if (!asks_to_ignore_prompts(options.problem)) apply_prompt_key(task, package.problem, findings);
        task.set_problem(package, problem_to_judge(package, {}, runtime, progress, report));
        if (visit) visit(package, task);
        return Status::done;
    });
    for (const Diagnostic& finding : report.findings.all()) findings.add(finding);
}

void prepare_tasks(course::Assignment& assignment, const AssignmentOptions& options, Runtime& runtime,
                   Diagnostics& findings, const TaskVisitor& visit) {
    check_requirements(assignment, runtime, findings);
    for (course::Task& task : assignment.tasks) prepare_task(task, options, runtime, findings, visit);
    findings.throw_if_errors();
    assignment.check_shown_tests(findings);
    findings.throw_if_errors();
}

std::optional<course::Layout> layout_called(const std::string& name) {
    if (name.empty() || name == "auto") return std::nullopt;
    return enumerator_called<course::Layout>("--layout", name, course::layout_names());
}

Files starter_code(const ClassOptions& options) {
    Files base;
    for (const std::string& path : options.base)
        std::ranges::move(problem::is_exercise(path) || problem::is_exercism_exercise(path)
                              ? files_given_by_exercise(path)
                              : problem::read_submission(path, is_generated_folder).files,
                          std::back_inserter(base));
    return base;
}

std::vector<std::vector<course::Document>> documents_of_earlier_years(const ClassOptions& options,
                                                                      std::vector<fs::path> more,
                                                                      const std::vector<course::Task>& tasks,
                                                                      const course::FileKinds& kinds) {
    more.insert(more.end(), options.earlier.begin(), options.earlier.end());
    std::vector<std::vector<course::Document>> all(std::max<std::size_t>(tasks.size(), 1));
    for (const fs::path& path : more) {
        std::vector<std::vector<course::Document>> year = course::earlier_documents(path, tasks, kinds);
        for (std::size_t task = 0; task < all.size(); ++task)
            std::ranges::move(year[task], std::back_inserter(all[task]));
    }
    return all;
}

void find_pairs(std::vector<course::SimilarityReport>& reports, const std::vector<course::Task>& tasks,
                std::vector<std::vector<course::Document>> earlier, const Files& base, unsigned jobs,
                const std::stop_token& stop) {
    for (std::size_t index = 0; index < reports.size(); ++index) {
        course::SimilarityReport& report = reports[index];
        std::ranges::move(earlier[index], std::back_inserter(report.documents));
        course::SimilarityOptions settings{.base = base, .jobs = jobs};
        if (!tasks.empty()) std::ranges::copy(tasks[index].starter, std::back_inserter(settings.base));
        report.pairs = course::find_similar(report.documents, settings, stop);
    }
}

}  // namespace grader::cli
