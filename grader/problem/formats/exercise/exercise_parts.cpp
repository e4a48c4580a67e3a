#include "problem/formats/exercise/exercise_parts.hpp"

#include <set>

#include "base/checked_value.hpp"
#include "base/digest.hpp"
#include "runner/language/file_tree.hpp"
#include "runner/language/notebook.hpp"
#include "runner/language/tokens.hpp"

namespace grader::problem {
namespace {

constexpr Duration default_exercise_time_limit = std::chrono::seconds(5);
/// The limit is generous, because printing while debugging must cost a student nothing.
constexpr Bytes default_exercise_output_limit = 64 * MiB;

/// Reads the example now, and turns its notebooks into scripts as those of a hand-in are.
ProgramSource with_files(ProgramSource source) {
    source.files = source.read().files;
    runner::convert_notebooks(source.files);
    return source;
}

/// Returns the names that follow "def" or "class" in Python or Java, or are assigned at the start of a line.
Words names_defined_in(const Files& files) {
    std::set<std::string> names;
    for (const File& file : files) {
        const bool is_python = file.name.ends_with(".py");
        if (!is_python && !file.name.ends_with(".java")) continue;
        const std::vector<std::string_view> tokens = runner::code_tokens(
            file.content, is_python ? runner::CommentStyle::python : runner::CommentStyle::c);
        for (std::size_t index = 1; index < tokens.size(); ++index) {
            if (tokens[index - 1] == "def" || tokens[index - 1] == "class") names.emplace(tokens[index]);
        }
        for (const std::string_view line : split_lines(file.content)) {
            const std::size_t length = runner::word_length(line);
            if (length > 0 && trim(line.substr(length)).starts_with('='))
                names.emplace(line.substr(0, length));
        }
    }
    return {names.begin(), names.end()};
}

void add_failing_example(Package& package, ProgramSource source, Verdicts failures) {
    failures.insert({Verdict::WA, Verdict::TLE, Verdict::RTE});
    package.examples.push_back(
        {with_files(std::move(source)), Expectation{.rules = {{.required = std::move(failures)}}}});
}

}  // namespace

Exercise& start_exercise(Package& package, const fs::path& settings_file) {
    package.exercise_plan.file = settings_file;
    package.conventions.solution_makes_answers = false;
    package.problem.limits.time = default_exercise_time_limit;
    package.problem.limits.output = default_exercise_output_limit;
    package.problem.task_type = "commands";
    return package.problem.exercise.emplace();
}

void set_framework(Exercise& exercise, const FrameworkTraits& framework) {
    exercise.framework = framework.name;
    exercise.language = framework.language;
    for (const File& file : exercise.given) {
        // Python's other modules stay on disk, because a program that a test starts may import them.
        const bool is_test_source =
            framework.language == "python3"
                ? framework.has_tests(file) || runner::file_name_of(file.name) == "conftest.py"
                : framework.is_source(file);
        if (is_test_source) exercise.test_sources.push_back(file.name);
    }
}

void add_solution(Package& package, ProgramSource source) {
    source = with_files(std::move(source));
    Exercise& exercise = checked_value(package.problem.exercise);
    exercise.secret = Digest::of(pack(source.files)).hex();
    exercise.solution_names = names_defined_in(source.files);
    package.reference = source;
    package.examples.push_back(
        {std::move(source), Expectation{.rules = {{.permitted = {Verdict::AC}}}}, true});
}

void add_starter(Package& package, ProgramSource source) {
    add_failing_example(package, std::move(source), {Verdict::CE});
    package.exercise_plan.starter = package.examples.back().source.files;
}

void add_wrong_solution(Package& package, ProgramSource source) {
    add_failing_example(package, std::move(source), {});
}

Statements first_markdown_statement(const fs::path& root, const Words& names) {
    for (const std::string& name : names) {
        if (fs::exists(root / name)) return {{{StatementFormat::markdown, root / name}}};
    }
    return {};
}

}  // namespace grader::problem
