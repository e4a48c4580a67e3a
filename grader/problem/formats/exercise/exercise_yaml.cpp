// This file reads a folder that has an exercise.yaml. docs/exercises.md explains each key.
#include <algorithm>

#include "base/display.hpp"
#include "base/yaml.hpp"
#include "problem/formats/exercise/case_layouts.hpp"
#include "problem/formats/exercise/exercise_format.hpp"
#include "problem/formats/exercise/exercise_parts.hpp"
#include "problem/package/wanted_files.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/notebook.hpp"

namespace grader::problem {
namespace {

constexpr int newest_exercise_version = 1;

fs::path existing_path(const fs::path& root, const Yaml& name) {
    std::string text = name.text();
    if (text.ends_with('/')) text.pop_back();
    if (!is_safe_relative_path(text) || !fs::exists(root / text))
        name.fail("there is no " + in_quotes(text) + " in the exercise's folder",
                  "give a path from that folder");
    return root / text;
}

/// Returns the paths that a key lists. Without the key, the result is the usual folder, if that exists.
std::vector<fs::path> paths_under(const fs::path& root, const Yaml& listed, const char* usual) {
    std::vector<fs::path> paths;
    if (!listed && fs::exists(root / usual)) paths.push_back(root / usual);
    for (const Yaml& name : listed.is_text() ? std::vector{listed} : listed.items())
        paths.push_back(existing_path(root, name));
    return paths;
}

Files read_test_files(const fs::path& root, const Yaml& listed) {
    Files files;
    for (const fs::path& path : paths_under(root, listed, "tests")) {
        const Words names = fs::is_directory(path) ? files_beneath(path, is_generated_folder) : Words{""};
        for (const std::string& name : names) {
            const fs::path file = name.empty() ? path : path / name;
            std::string content = read_file(file);
            const bool is_script = content.starts_with("#!");
            put_file(files, {file.lexically_relative(root), is_script, std::move(content)});
        }
    }
    return files;
}

/// Programs and tests open a data file both as "tests/a.txt" and as "a.txt", so the file gets both names.
void add_short_names(Files& files, const Words& test_sources) {
    const Files originals = files;
    for (const File& file : originals) {
        const std::string name = without_tests_folder(file.name);
        const bool is_package_mark = name == "__init__.py";
        if (find_file(files, name) == nullptr && !is_package_mark &&
            std::ranges::count(test_sources, file.name) == 0)
            files.push_back({name, file.executable, file.content});
    }
}

Words read_wanted(const Package& package, const Yaml& settings) {
    Words wanted = settings["files"].texts();
    for (std::string& name : wanted) {
        if (name.starts_with("./")) name.erase(0, 2);
        if (name.ends_with('/')) name += "*";
        if (!is_safe_relative_path(name))
            settings["files"].fail(in_quotes(name) + " is not a file's name",
                                   "give one like main.c or src/*.c");
    }
    if (wanted.empty() && package.reference) {
        for (const File& file : package.reference->files) {
            if (!is_elf(file.content) && !contains(file.name, "__pycache__/")) wanted.push_back(file.name);
        }
    }
    if (wanted.empty())
        throw InputError(package.exercise_plan.file, "does not say which files a hand-in has",
                         "put the reference solution in solution/, or add a line like \"files: [main.c]\"");
    for (std::string& name : wanted) name = runner::script_name_of(name);
    return wanted;
}

/// Reads "solution: .", a project in the exercise's own folder. Its files keep their paths, such as src/a.c.
ProgramSource solution_in_place(const Package& package, const Yaml& settings) {
    const fs::path& root = package.root;
    const Exercise named{.wanted = read_wanted(package, settings)};
    std::vector<fs::path> others = paths_under(root, settings["test_files"], "tests");
    std::ranges::move(paths_under(root, settings["starter"], "starter"), std::back_inserter(others));
    others.push_back(root / "wrong");
    const auto is_other = [&](const fs::path& path) {
        return is_generated_folder(path) || std::ranges::count(others, path) > 0;
    };
    ProgramSource solution{"solution", {}};
    for (const std::string& name : files_beneath(root, is_other)) {
        if (!is_wanted(named, runner::script_name_of(name)) || is_other(root / name)) continue;
        solution.paths.push_back(root / name);
        solution.files.push_back({name, false, read_file(root / name)});
    }
    if (solution.files.empty())
        settings["solution"].fail("none of the \"files\" is in the exercise's folder",
                                  "give their paths from that folder, or name the solution's folder here");
    return solution;
}

void read_examples(Package& package, const Yaml& settings) {
    const fs::path& root = package.root;
    if (settings["solution"].is_text() && settings["solution"].text() == ".") {
        add_solution(package, solution_in_place(package, settings));
    } else if (auto paths = paths_under(root, settings["solution"], "solution"); !paths.empty()) {
        add_solution(package, {"solution", std::move(paths)});
    }
    if (auto paths = paths_under(root, settings["starter"], "starter"); !paths.empty())
        add_starter(package, {"starter", std::move(paths)});
    for (const fs::path& path : entries_of(root / "wrong"))
        add_wrong_solution(package, {path.lexically_relative(root), {path}});
}

std::vector<TestRule> read_rules(const Yaml& list, Diagnostics& diagnostics) {
    std::vector<TestRule> rules;
    for (const Yaml& entry : list.items()) {
        diagnostics.attempt([&] {
            entry.check_keys({"match", "points", "show", "time_limit"}, diagnostics);
            if (!entry["match"])
                entry.fail("this entry has no pattern", "add one like match: \"*test_basic*\"");
            rules.push_back({entry["match"].text(), read_test_settings(entry), entry.line()});
        });
    }
    return rules;
}

void read_suite(Package& package, Exercise& exercise, const Yaml& settings) {
    const Yaml name = settings["framework"];
    if (settings["cases"])
        settings["cases"].fail("an exercise has either a framework or cases",
                               "make two exercises, or remove one key");
    Words names;
    for (const FrameworkTraits& framework : framework_traits()) names.push_back(framework.name);
    const std::string& chosen = name.text() == "unittest" ? names.front() : name.choice(names);
    const FrameworkTraits& framework = *std::ranges::find(framework_traits(), chosen, &FrameworkTraits::name);
    set_framework(exercise, framework);
    package.problem.task_type = "unit-tests";
    if (exercise.test_sources.empty())
        name.fail("tests/ has no tests for " + chosen,
                  "put the test files there, or name their folder in test_files");
    if (!package.reference)
        throw InputError(package.root, "has no solution/, from whose run the tests are learnt",
                         "put the reference solution there, or name its folder in \"solution\"");
    if (settings["build"] && framework.language != "python3")
        settings["build"].fail("grader builds " + chosen + " tests by itself",
                               "remove \"build\", and give any options for the compiler in \"flags\"");
}

void read_command_cases(Package& package, Exercise& exercise, const Yaml& settings,
                        Diagnostics& diagnostics) {
    if (settings["flags"])
        settings["flags"].fail("flags are for unit tests", "put them into the command in \"build\"");
    CaseFiles files(std::move(exercise.given));
    std::vector<ListedTest>& cases = package.exercise_plan.cases;
    cases = settings["cases"] ? read_cases(settings["cases"], files, diagnostics)
                              : read_case_layouts(files, package.root);
    exercise.given = files.rest();
    if (cases.empty() && !diagnostics.has_errors())
        throw InputError(package.exercise_plan.file, "names neither a framework nor any cases",
                         "add a line like \"framework: pytest\", or a list of \"cases\"");
    for (ListedTest& listed : cases) {
        add_short_names(listed.test.command.files, {});
        if (!listed.checks_from_solution.empty() && !package.reference)
            diagnostics.error(
                package.exercise_plan.file, 0,
                "the case " + in_quotes(listed.name) + " takes its output from a solution, and there is none",
                "put the reference solution in solution/, or give the case a \"stdout\"");
    }
}

Statements list_exercise_statements(const fs::path& root) {
    return first_markdown_statement(root, {"README.md", "readme.md"});
}

}  // namespace

bool is_exercise(const fs::path& root) {
    return fs::exists(root / exercise_file_name);
}

void load_exercise(Package& package, const Answers& /*answers*/, Diagnostics& diagnostics) {
    const fs::path file = package.root / exercise_file_name;
    const Yaml settings = Yaml::load(file);
    if (settings["version"] && settings["version"].integer(1, INT32_MAX) > newest_exercise_version)
        settings["version"].fail("this exercise is for a newer grader", "use that one");
    settings.check_keys({"version", "framework", "files", "requires", "tests", "build", "cases", "flags",
                         "time_limit", "memory_limit", "show", "solution", "starter", "test_files"},
                        diagnostics);
    diagnostics.throw_if_errors();
    Exercise& exercise = start_exercise(package, file);
    package.conventions.list_statements = list_exercise_statements;

    const TestSettings for_all = read_test_settings(settings);
    package.exercise_plan.show = for_all.show;
    package.timing.is_given = for_all.time_limit.has_value();
    package.problem.limits.time = for_all.time_limit.value_or(package.problem.limits.time);
    package.states_memory_limit = static_cast<bool>(settings["memory_limit"]);
    if (package.states_memory_limit) package.problem.limits.memory = settings["memory_limit"].size_in(MiB);
    package.exercise_plan.rules = read_rules(settings["tests"], diagnostics);
    if (settings["build"]) exercise.build = settings["build"].text();
    exercise.flags = settings["flags"].words();
    exercise.requirements = settings["requires"].words();

    read_examples(package, settings);
    exercise.wanted = read_wanted(package, settings);
    exercise.given = read_test_files(package.root, settings["test_files"]);
    // A copy of the solution or the starter code among the tests must not take the place of the student's
    // file.
    std::erase_if(exercise.given, [&](const File& given) {
        return std::ranges::count(exercise.wanted, runner::file_name_of(given.name),
                                  [](const std::string& name) { return runner::file_name_of(name); }) > 0 &&
               runner::file_name_of(given.name) != "__init__.py";
    });
    if (settings["framework"]) {
        read_suite(package, exercise, settings);
    } else {
        read_command_cases(package, exercise, settings, diagnostics);
    }
    add_short_names(exercise.given, exercise.test_sources);
}

}  // namespace grader::problem
