#include "authoring/new_exercise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "authoring/export/export.hpp"
#include "authoring/new_problem.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "problem/formats/exercise/case_layouts.hpp"
#include "problem/formats/exercise/exercise_format.hpp"
#include "problem/formats/exercise/frameworks.hpp"
#include "runner/language/file_tree.hpp"

namespace grader::authoring {
namespace {

std::string top_entry_of(const std::string& name) {
    return name.substr(0, name.find('/'));
}

bool is_build_file(const std::string& name) {
    return name == "Makefile" || name == "makefile" || name == "CMakeLists.txt";
}

bool is_solution_source(const std::string& name) {
    return contains(" .py .ipynb .java .c .h .cpp .cc .hpp ",
                    " " + fs::path(name).extension().string() + " ") ||
           is_build_file(name);
}

/// Looks at a folder's files, and writes the settings that follow from them.
class ExerciseSurvey {
public:
    explicit ExerciseSurvey(const fs::path& folder) : folder_(folder) {
        for (const std::string& name : files_beneath(folder, is_generated_folder)) {
            const bool is_example = contains(" solution starter wrong ", " " + top_entry_of(name) + " ");
            (is_example ? examples_ : others_).push_back({name, false, read_file(folder / name)});
        }
        find_tests();
        find_solution();
    }

    std::string settings() const {
        std::string text = "version: 1\n";
        if (framework_ != nullptr) text += "framework: " + framework_->name + "\n";
        if (test_entries_ != std::set<std::string>{"tests"})
            text += "test_files: " + yaml_list(Words(test_entries_.begin(), test_entries_.end())) + "\n";
        if (is_solution_in_place_) text += "solution: .\n";
        text += "files: " + yaml_list(wanted_) + "\n";
        if (const std::string build = build_command(); !build.empty())
            text += "build: " + quoted_value(build) + "\n";
        return text +
               "\n# Students see only the verdict of a test, and their own faulty line, unless you show "
               "more.\n"
               "# show: everything\n"
               "# requires: [numpy]   # These libraries must be installed before anyone is graded.\n"
               "# tests:              # The first match counts, and the tests that match share its points.\n"
               "#   - {match: \"*basic*\", points: 20, show: everything}\n"
               "#   - {match: \"*\", points: 80}\n";
    }

private:
    bool has_solution_folder() const { return fs::exists(folder_ / "solution"); }

    /// Returns the file or folder that `test_files` would name for this file. Maven and Gradle keep the tests
    /// in src/test, beside the solution in src/main.
    std::string entry_of(const std::string& name) const {
        return name.starts_with("src/test/") && !has_solution_folder() ? "src/test" : top_entry_of(name);
    }

    /// Returns whether a file lies where a project keeps its code: at the top, in a usual folder, or in a
    /// package.
    bool is_project_source(const std::string& name) const {
        const std::string top = top_entry_of(name);
        return is_solution_source(name) && (top == name || contains(" src include lib ", " " + top + " ") ||
                                            find_file(others_, top + "/__init__.py") != nullptr);
    }

    void find_unit_tests() {
        for (const problem::FrameworkTraits& framework : problem::framework_traits()) {
            for (const File& file : others_) {
                if (!framework.has_tests(file)) continue;
                framework_ = &framework;
                test_entries_.insert(entry_of(file.name));
            }
            if (framework_ != nullptr) return;
        }
    }

    void find_tests() {
        // A runner for cases may itself be written with a framework, so cases are looked for first.
        const bool has_command = std::ranges::any_of(others_, [](const File& file) {
            return file.name.ends_with(".run") || runner::file_name_of(file.name) == "run.sh";
        });
        for (const File& file : others_) {
            if (has_command && problem::starts_a_case(file, others_))
                test_entries_.insert(top_entry_of(file.name));
        }
        if (test_entries_.empty()) find_unit_tests();
        if (test_entries_.empty())
            throw InputError(
                folder_, "has no unit tests, and no commands in files NAME.run",
                "put the tests in tests/, or start from an example in a new folder with --type commands");
        if (test_entries_.contains("tests")) test_entries_ = {"tests"};
        if (framework_ == nullptr && find_file(others_, "run.sh") != nullptr) test_entries_.insert("run.sh");
        for (const File& file : others_) {
            if (test_entries_.contains(entry_of(file.name))) text_of_tests_ += file.content + "\n";
        }
        // The tests may read data, or include a framework, from beside their own folder.
        for (const File& file : others_) {
            const std::string top = entry_of(file.name);
            const bool is_data = !is_project_source(file.name) || (top != file.name && has_solution_folder());
            const bool is_named = contains(text_of_tests_, "\"" + file.name) ||
                                  contains(text_of_tests_, "'" + file.name) ||
                                  contains(text_of_tests_, "/" + file.name);
            if ((is_data && is_named) || runner::file_name_of(file.name) == "unity.c" ||
                file.name == "conftest.py")
                test_entries_.insert(top);
        }
    }

    void find_solution() {
        for (const File& file : examples_) {
            if (file.name.starts_with("solution/") && !is_elf(file.content))
                wanted_.push_back(file.name.substr(file.name.find('/') + 1));
        }
        if (!wanted_.empty()) return;
        for (const File& file : others_) {
            const bool is_runner = contains(file.content, "TestRunner") ||
                                   contains(file.content, "unittest") || file.name == "setup.py";
            const bool is_unused = is_build_file(file.name) && !may_have_build_command();
            if (is_project_source(file.name) && !is_runner && !is_unused &&
                !test_entries_.contains(entry_of(file.name)))
                wanted_.push_back(file.name);
        }
        is_solution_in_place_ = !wanted_.empty();
        if (wanted_.empty() && framework_ == nullptr && !program_name().empty())
            wanted_ = {program_name() + ".c"};
        if (wanted_.empty())
            throw InputError(folder_, "has tests, but no solution",
                             "put the reference solution in solution/");
    }

    /// Returns the program that the tests start most often, as "./wcat" names "wcat", or an empty text.
    std::string program_name() const {
        std::multiset<std::string> names;
        for (std::size_t at = text_of_tests_.find("./"); at != std::string::npos;
             at = text_of_tests_.find("./", at + 1)) {
            const auto start = text_of_tests_.begin() + static_cast<std::ptrdiff_t>(at) + 2;
            const auto end = std::find_if_not(start, text_of_tests_.end(),
                                              [](char c) { return is_name_character(c, "_-"); });
            if (start != end && *end != '/' && *end != '.') names.emplace(start, end);
        }
        const auto most =
            std::ranges::max_element(names, {}, [&](const std::string& name) { return names.count(name); });
        return most == names.end() ? "" : *most;
    }

    bool may_have_build_command() const { return framework_ == nullptr || framework_->language == "python3"; }

    std::string build_command() const {
        if (!may_have_build_command()) return "";
        const auto wants = [&](const char* ending) {
            return std::ranges::any_of(wanted_,
                                       [&](const std::string& name) { return name.ends_with(ending); });
        };
        if (wants("akefile")) return "make";
        if (wants("CMakeLists.txt")) return "cmake . && make";
        const std::string program = program_name();
        if (wants(".cpp") && !program.empty()) return fmt::format("g++ -g -O2 -Wall -o {} *.cpp", program);
        if (wants(".c") && !program.empty())
            return fmt::format("gcc -g -O2 -Wall -o {} *.c -lm -pthread", program);
        return wants(".java") ? "javac *.java" : "";
    }

    fs::path folder_;
    Files examples_;
    Files others_;
    const problem::FrameworkTraits* framework_ = nullptr;
    /// These files and folders at the top hold the tests.
    std::set<std::string> test_entries_;
    std::string text_of_tests_;
    /// Without a folder solution/, the wanted files themselves are the solution.
    bool is_solution_in_place_ = false;
    Words wanted_;
};

}  // namespace

std::vector<std::string> new_exercise(const fs::path& folder, const std::string& type) {
    const Words types = {"pytest", "commands"};
    if (!type.empty() && std::ranges::count(types, type) == 0)
        throw InputError("--type", "cannot be " + in_quotes(type), suggestion(type, types));
    std::error_code error;
    if (!fs::is_directory(folder, error) || fs::is_empty(folder, error) || !type.empty())
        return copy_template("exercise-" + (type.empty() ? types.front() : type), folder);
    if (problem::is_exercise(folder) || problem::is_exercism_exercise(folder))
        throw InputError(folder, "is an exercise already", "check it with \"grader verify\"");
    write_new_file(folder, problem::exercise_file_name, ExerciseSurvey(folder).settings());
    return {problem::exercise_file_name};
}

}  // namespace grader::authoring
