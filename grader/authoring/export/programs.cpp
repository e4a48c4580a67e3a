#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "authoring/export/examples.hpp"
#include "authoring/export/export.hpp"
#include "authoring/export/wrappers.hpp"
#include "base/text.hpp"
#include "runner/language/recipe.hpp"

namespace grader::authoring {
namespace {

constexpr const char* script_start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

Words names_ending_in(const Files& files, const Words& endings) {
    Words names;
    for (const File& file : files) {
        if (std::ranges::count(endings, fs::path(file.name).extension().native()) > 0)
            names.push_back(file.name);
    }
    return names;
}

/// Chooses among several Python files: the named entry point, or __main__.py or main.py, or the only file
/// that no other imports. Returns "" if there is none.
std::string python_entry_point(const runner::Submission& program, Words modules) {
    for (const std::string& name : Words{program.entry_point, "__main__.py", "main.py"}) {
        if (find_file(program.files, name) != nullptr) return name;
    }
    std::erase_if(modules, [&](const std::string& name) {
        const std::string stem = fs::path(name).stem();
        return std::ranges::any_of(program.files, [&](const File& file) {
            return file.name != name &&
                   (contains(file.content, "import " + stem) || contains(file.content, "from " + stem + " "));
        });
    });
    return modules.size() == 1 ? modules.front() : "";
}

/// Adds the scripts that DOMjudge needs for a validator. DOMjudge puts all of a validator's files into one
/// folder. Without a script, DOMjudge builds only the first source that it finds, and knows only C, C++, Java
/// and Python.
void fit_to_domjudge(const runner::Submission& program, const std::string& folder, Export& result) {
    const Files& files = program.files;
    if (std::ranges::any_of(files, [](const File& file) { return contains(file.name, "/"); }))
        result.losses.insert("an output validator with subfolders");
    if (program.language == runner::scripts_language) {
        // A script gets a "#!" line if it has none. grader takes such a file for a shell script, but DOMjudge
        // executes it directly.
        for (const File& file : files) {
            if ((file.name == "build" || file.name == "run") && !file.content.starts_with("#!") &&
                !is_elf(file.content))
                result.add(folder + "/" + file.name, "#!/bin/sh\n" + file.content, true);
        }
        return;
    }
    const Words c = names_ending_in(files, {".c"});
    const Words cpp = names_ending_in(files, {".cpp", ".cc", ".cxx", ".c++", ".C"});
    const Words python = names_ending_in(files, {".py"});
    if (c.size() + cpp.size() + python.size() + names_ending_in(files, {".java"}).size() == 1) return;
    if (!c.empty() || !cpp.empty()) {
        Words sources = cpp;
        sources.insert(sources.end(), c.begin(), c.end());
        result.add(folder + "/build",
                   fmt::format("#!/bin/sh\n{} -O2 -o run {} -lm\n", cpp.empty() ? "cc" : "c++ -std=gnu++20",
                               shell_command(sources)),
                   true);
    } else if (const std::string entry = python_entry_point(program, python);
               !python.empty() && !entry.empty()) {
        result.add(
            folder + "/run",
            fmt::format("{}exec python3 \"$here\"/{} \"$@\"\n", script_start, shell_command(Words{entry})),
            true);
    } else {
        result.losses.insert("how to build the output validator, which needs a build or run script there");
    }
}

/// Returns whether a validator mentions one of its own files, and shows no sign of looking up its own path
/// (as with $0 or __file__). Such a validator expects its own folder to be the working directory, which the
/// ICPC 2025-09 format rules out.
bool needs_own_working_folder(const runner::Submission& validator) {
    const auto finds_itself = [](const File& file) {
        return std::ranges::any_of(std::array{"$0", "${0", "BASH_SOURCE", "__file__", "argv[0]"},
                                   [&](const char* sign) { return contains(file.content, sign); });
    };
    const auto names_a_file = [&](const File& file) {
        if (file.name == "build" || file.name.starts_with("README")) return false;
        return (file.name == "run" && contains(file.content, "./")) ||
               std::ranges::any_of(validator.files, [&](const File& other) {
                   const bool is_data =
                       other.name != file.name && !contains(fs::path(other.name).extension().native(), ".h");
                   return is_data && contains(file.content, other.name);
               });
    };
    return std::ranges::any_of(validator.files, names_a_file) &&
           std::ranges::none_of(validator.files, finds_itself);
}

void add_input_validator(const problem::Package& package, const problem::ProgramSource& source,
                         Export& result) {
    const runner::Submission program = source.read();
    const fs::path name = source.paths.front().filename();
    if (package.conventions.input_validator_protocol == problem::Protocol::icpc) {
        const bool is_one_file = program.files.size() == 1 && program.files[0].name == name;
        return result.add(is_one_file ? "input_validators" : "input_validators/" + name.stem().string(),
                          program.files);
    }
    add_wrapped_validator(program, "input_validators/" + name.stem().string(),
                          !package.plan.validator_calls.empty(), result);
}

}  // namespace

void export_programs(const problem::Package& package, ExportFormat format, Export& result) {
    const problem::Problem& problem = package.problem;
    const bool is_modern = format == ExportFormat::modern;
    const auto judge_folder = [&](std::size_t index) {
        return is_modern ? "output_validator" : fmt::format("output_validators/validator{}", index + 1);
    };
    const auto add_judge = [&](std::size_t index, const runner::Submission& program) {
        Files files = program.files;
        // problemtools refuses a script that is not executable, and archives and checkouts often lose the
        // executable bit.
        for (File& file : files)
            file.executable = file.executable || file.name == "build" || file.name == "run";
        result.add(judge_folder(index), files);
        if (is_modern && !problem.checkers_see_submission && needs_own_working_folder(program))
            result.losses.insert("an output validator that looks for its own files in its working folder");
        if (format == ExportFormat::domjudge) fit_to_domjudge(program, judge_folder(index), result);
    };
    for (const problem::ProgramSource& validator : package.input_validators)
        add_input_validator(package, validator, result);
    if (problem.protocol != problem::Protocol::icpc && !problem.compares_by_default()) {
        add_wrapped_judges(problem, judge_folder(0), result);
    } else if (problem.interactor) {
        add_judge(0, *problem.interactor);
    } else {
        for (std::size_t index = 0;
             index < problem.checkers.size() && (index == 0 || format == ExportFormat::legacy); ++index)
            add_judge(index, problem.checkers[index]);
        // The legacy ICPC format allows several output validators, but problemtools runs only one.
        if (problem.checkers.size() > 1) result.losses.insert("more than one output validator");
    }
    if (problem.static_validator && is_modern)
        result.add("static_validator", problem.static_validator->files);
    if (problem.static_validator && !is_modern) result.losses.insert("a static validator");
    if (problem.custom_grader && !is_modern) result.add("graders/grader", problem.custom_grader->files);
    if (!is_modern && problem.included.contains("default")) result.losses.insert("include/default");
    for (const auto& [language, files] : problem.included)
        result.add("include/" + language, defining_macros(files, problem));
}

}  // namespace grader::authoring
