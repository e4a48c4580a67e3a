// This file reads an exercise of Exercism's Python, Java, C++ or C track. Its .meta/config.json names the
// learner's files, the tests and an example solution.
#include <algorithm>
#include <regex>

#include "base/checked_value.hpp"
#include "base/yaml.hpp"
#include "problem/formats/exercise/exercise_format.hpp"
#include "problem/formats/exercise/exercise_parts.hpp"

namespace grader::problem {
namespace {

constexpr const char* exercism_config = ".meta/config.json";
constexpr std::string_view java_examples = ".meta/src/reference/java/";
constexpr std::string_view java_sources = "src/main/java/";

Files read_listed_files(const fs::path& root, const Yaml& list) {
    Files files;
    for (const Yaml& entry : list.items()) {
        if (!is_safe_relative_path(entry.text()) || !fs::is_regular_file(root / entry.text()))
            entry.fail("names " + entry.text() + ", which is not a file of the exercise", "restore the file");
        files.push_back({entry.text(), false, read_file(root / entry.text())});
    }
    return files;
}

/// Exercism switches most tests off, so that a learner can turn them on one by one. Each line keeps its
/// number.
void switch_tests_on(File& file) {
    static const std::regex marks(R"(@(Disabled|Ignore)\b(\("[^"\n]*"\))?|\bTEST_IGNORE\(\);.*)");
    file.content = std::regex_replace(file.content, marks, "");
}

/// Returns the example solution under the names of the learner's files. An example may leave out a file that
/// the learner need not change, such as a header.
Files example_solution(const fs::path& root, const Yaml& listed, Files solution) {
    if (fs::is_directory(root / java_examples)) {
        for (File& file : read_tree(root / java_examples))
            put_file(solution, {std::string(java_sources) + file.name, false, std::move(file.content)});
        return solution;
    }
    const Yaml examples = listed.has("exemplar") ? listed["exemplar"] : listed["example"];
    for (File& example : read_listed_files(root, examples)) {
        const auto replaced =
            std::ranges::find(solution, fs::path(example.name).extension(),
                              [](const File& file) { return fs::path(file.name).extension(); });
        if (replaced == solution.end())
            examples.fail("names " + example.name + ", and no solution file has that extension");
        replaced->content = std::move(example.content);
    }
    return solution;
}

const FrameworkTraits& framework_of_tests(const Files& tests, const Yaml& listed) {
    for (const FrameworkTraits& framework : framework_traits()) {
        if (std::ranges::any_of(tests, [&](const File& file) { return framework.has_tests(file); }))
            return framework;
    }
    listed.fail("names no tests that grader can run", "use an exercise of the Python, Java, C++ or C track");
}

/// Returns the options that choose the version of C and the features of Unity.
Words flags_in_makefile(const fs::path& makefile) {
    Words flags = fs::exists(makefile) ? split_words(read_file(makefile)) : Words();
    std::erase_if(flags, [](const std::string& word) {
        return !word.starts_with("-std=") && !word.starts_with("-DUNITY_");
    });
    return flags;
}

Statements list_exercism_statements(const fs::path& root) {
    return first_markdown_statement(root, {".docs/instructions.md"});
}

}  // namespace

bool is_exercism_exercise(const fs::path& root) {
    return fs::exists(root / exercism_config);
}

void load_exercism_exercise(Package& package, const Answers& /*answers*/, Diagnostics& /*diagnostics*/) {
    const fs::path& root = package.root;
    Exercise& exercise = start_exercise(package, root / exercism_config);
    package.conventions.list_statements = list_exercism_statements;
    package.problem.task_type = "unit-tests";
    // The tests are published, and some exercises ask for working code to be improved.
    package.exercise_plan.show = Show::everything;
    package.exercise_plan.starter_may_pass = true;

    // JSON is YAML too, and Yaml names the line of each fault.
    const Yaml listed = Yaml::load(root / exercism_config)["files"];
    const Files starter = read_listed_files(root, listed["solution"]);
    for (const File& file : starter) exercise.wanted.push_back(file.name);
    exercise.given = read_listed_files(root, listed["test"]);
    const FrameworkTraits& framework = framework_of_tests(exercise.given, listed["test"]);
    std::ranges::for_each(exercise.given, switch_tests_on);
    for (File& file : read_tree(root)) {
        const bool is_for_tests = !file.name.starts_with("gradle") && file.name != "build.gradle" &&
                                  file.name != "makefile" && file.name != "CMakeLists.txt";
        if (is_for_tests && find_file(starter, file.name) == nullptr &&
            find_file(exercise.given, file.name) == nullptr)
            exercise.given.push_back(std::move(file));
    }
    set_framework(exercise, framework);
    if (framework.language == "cpp") exercise.flags = {"-std=c++17", "-DEXERCISM_RUN_ALL_TESTS"};
    if (framework.language == "c") exercise.flags = flags_in_makefile(root / "makefile");

    add_solution(
        package,
        {.name = "solution", .paths = {root / ".meta"}, .files = example_solution(root, listed, starter)});
    add_starter(package, {.name = "starter", .paths = {root / exercism_config}, .files = starter});
}

}  // namespace grader::problem
