#include "problem/formats/cms/cms.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/cms/labels.hpp"
#include "problem/formats/cms/score_types.hpp"
#include "problem/formats/cms/settings.hpp"
#include "problem/formats/cms/statements.hpp"
#include "problem/formats/cms/test_lists.hpp"
#include "problem/formats/olympiad/sources.hpp"
#include "problem/formats/olympiad/subtasks.hpp"
#include "problem/formats/program_roles.hpp"
#include "problem/formats/settings.hpp"

namespace grader::problem {
namespace {

void read_cms_limits(const CmsSettings& settings, Package& package, Diagnostics& diagnostics) {
    Limits& limits = package.problem.limits;
    if (const Yaml memory = settings.either("memory_limit", "memlimit")) {
        limits.memory = memory.size_in(MiB);
        package.states_memory_limit = true;
    }
    const Yaml time = settings.either("time_limit", "timeout");
    limits.time = time ? time.seconds() : std::chrono::seconds(60);
    if (!time && !settings.is_output_only())
        diagnostics.add(settings.values.diagnostic(
            Severity::warning, "has no time limit, so 60 s are allowed", "add time_limit"));
}

bool is_cms_grader(const fs::path& file) {
    return (file.stem() == "grader" || file.stem() == "stub") && is_task_program(file);
}

/// CMS gives every submission the headers and the Pascal libraries in sol/.
bool is_cms_library(const fs::path& file) {
    return fs::is_regular_file(file) && (file.extension() == ".h" || file.native().ends_with("lib.pas"));
}

void read_cms_graders(Package& package) {
    const std::vector<fs::path> files = entries_of(package.root / "sol");
    const std::string wanted = package.problem.interactor ? "stub" : "grader";
    const bool has_wanted = std::ranges::any_of(
        files, [&](const fs::path& file) { return is_cms_grader(file) && file.stem() == wanted; });
    for (const fs::path& grader : files) {
        // task-maker takes either name, whereas CMS takes only the one that suits the task's type.
        if (!is_cms_grader(grader) || (has_wanted && grader.stem() != wanted)) continue;
        std::vector<fs::path> libraries;
        std::ranges::copy_if(files, std::back_inserter(libraries), [&](const fs::path& file) {
            return is_cms_library(file) &&
                   (file.extension() == ".h" ? has_ending(grader, " .c .cpp .cc .cxx ")
                                             : grader.extension() == ".pas");
        });
        if (has_ending(grader, " .c .cpp .cc .cxx ")) {
            const ProgramSource whole = task_program(package, grader);
            libraries.insert(libraries.end(), whole.paths.begin() + 1, whole.paths.end());
        }
        add_grader(package, grader, libraries);
    }
}

void read_cms_task_type(const CmsSettings& settings, Package& package) {
    const fs::path& root = package.root;
    Problem& problem = package.problem;
    if (const auto controller = find_task_program(root, {"check/controller", "cor/controller"}))
        throw InputError(
            *controller,
            "is a controller, which starts processes as it goes, and grader cannot judge such a task",
            "write it as a manager with a fixed num_processes");
    const std::optional<fs::path> manager =
        settings.is_output_only() ? std::nullopt : find_task_program(root, {"check/manager", "cor/manager"});
    if (manager) problem.interactor = task_program(package, *manager).read();
    read_cms_graders(package);
    if (manager) {
        const Yaml count = settings.values["num_processes"];
        const Yaml io = settings.values["user_io"];
        problem.task_type = "communication";
        problem.channels = {
            count ? static_cast<unsigned>(count.integer(1, runner::max_communicating_processes)) : 1,
            io ? io.choice({"std_io", "fifo_io"}) == "fifo_io"
               : !settings.is_task_makers && !problem.included.empty()};
        package.conventions.solution_makes_answers = false;
        return;
    }
    if (const auto checker = find_task_program(root, {"check/checker", "cor/correttore"}))
        problem.checkers = {task_program(package, *checker).read()};
    const auto file_name = [&](const char* key, const char* usual) {
        return settings.values.has(key) || settings.is_task_makers ? stream_file_name(settings.values[key])
                                                                   : usual;
    };
    problem.input_file = file_name("infile", "input.txt");
    problem.output_file = file_name("outfile", "output.txt");
    if (settings.is_output_only()) problem.task_type = "output-only";
    package.conventions.publishes_inputs = settings.is_output_only();
}

bool is_official_solution(const fs::path& file) {
    return file.stem() == "solution" || file.stem() == "soluzione";
}

/// cmsMake lets the official solution use standard input and output whatever the task says, but CMS would not
/// accept it.
bool only_makes_answers(const fs::path& solution, const Problem& problem) {
    return is_official_solution(solution) && problem.included.empty() && problem.task_type == "batch" &&
           !problem.output_file.empty() &&
           std::ranges::none_of(with_neighbours(solution), [&](const fs::path& file) {
               return contains(read_file(file), fs::path(problem.output_file).stem().native());
           });
}

/// Lists the solutions. Of several official ones, that in C++ or else in C makes the answers.
void read_cms_solutions(Package& package) {
    int best_rank = 0;
    for (const fs::path& file : entries_of(package.root / "sol")) {
        const bool is_built = !file.has_extension() &&
                              find_task_program(package.root, {"sol/" + file.filename().native()}) != file;
        if (!is_task_program(file) || is_cms_grader(file) || is_cms_library(file) || is_built ||
            file.stem().native().starts_with("template"))
            continue;
        const ProgramSource solution = task_solution(package, file);
        if (only_makes_answers(file, package.problem)) {
            package.remarks.push_back({Severity::warning, file, 0,
                                       "makes the answers, but is not judged, since it does not write " +
                                           package.problem.output_file,
                                       "make it use the task's files"});
        } else {
            package.examples.push_back({solution, std::nullopt, is_official_solution(file)});
        }
        const int rank = file.extension() == ".cpp" ? 3 : file.extension() == ".c" ? 2 : 1;
        if (!is_official_solution(file) || rank <= best_rank) continue;
        best_rank = rank;
        package.reference = solution;
    }
}

}  // namespace

bool is_cms_task(const fs::path& root) {
    return cms_settings_file(root).has_value();
}

void load_cms_task(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    if (fs::is_directory(package.root / "managers"))
        throw InputError(package.root / "managers",
                         "is part of a Terry task, which makes a new input for each contestant, and grader "
                         "cannot judge it",
                         "generate fixed inputs, and put them in input/");
    const CmsSettings settings = read_cms_settings(package.root);
    check_cms_keys(settings, diagnostics);
    Conventions& conventions = package.conventions;
    conventions.list_statements = list_cms_statements;
    conventions.attachments_folder = "att";
    conventions.validator_place = "as gen/validator.py";
    conventions.solution_place = "as sol/solution.cpp";
    Problem& problem = package.problem;
    problem.protocol = Protocol::cms;
    problem.macros = {"EVAL"};
    problem.module_name = settings.name(problem.name);

    diagnostics.attempt([&] { read_cms_limits(settings, package, diagnostics); });
    read_cms_task_type(settings, package);
    read_cms_solutions(package);
    Task task = read_cms_tests(package, settings, diagnostics);
    apply_score_type(settings, package.problem, task);
    add_task(package, task, diagnostics);
    for (Example& example : package.examples)
        diagnostics.attempt([&] { read_check_labels(package, example); });
    // An output-only task may have no program that solves it. Its own outputs are then the submission that
    // shows the checker to work.
    const auto has_answer = [](const TestCase& test) { return test.answer.exists(); };
    if (settings.is_output_only() && !package.reference && std::ranges::all_of(problem.tests, has_answer))
        package.examples.push_back({{"output", {package.root / "output"}},
                                    Expectation{.rules = {{.permitted = {Verdict::AC}}}},
                                    true});
}

}  // namespace grader::problem
