#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "authoring/export/export.hpp"
#include "base/text.hpp"
#include "runner/language/recipe.hpp"

namespace grader::authoring {
namespace {

constexpr const char* script_start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// This shell code is appended to a wrapper script. It translates the exit status of the testlib program that
/// the script ran into the ICPC status. The script's fourth argument is the test's full marks, if the points
/// are a fraction of the full marks.
constexpr const char* translate_status = R"sh(case $status:$(head -n 1 "$3/judgemessage.txt") in
7:points* | *:partially*)
    exec awk -v folder="$3" -v marks="$4" -v scored=$scored '{
        points = $1 == "points" ? $2 + 0 : substr($3, 2) + 0
        if ($1 != "points") marks = 100
        if (points == 0 || (!scored && points < marks + 0)) exit 43
        if (scored && marks) printf "%.9f\n", points / marks >(folder "/score_multiplier.txt")
        else if (scored) printf "%.9f\n", points >(folder "/score.txt")
        exit 42
    }' "$3/judgemessage.txt" ;;
0:*) exit 42 ;;
[1248]:*) exit 43 ;;
esac
exit 1
)sh";

/// Puts a testlib program into `folder`, adds to the `build` script there, and returns the command that
/// starts it. There are no subfolders, because DOMjudge would drop them.
std::string add_testlib_program(const std::string& folder, const std::string& role,
                                const runner::Submission& program, std::string& build, Export& result) {
    Files files = program.files;
    const std::string ending = fs::path(files.front().name).extension();
    const bool is_known = ending == ".py" || ending == ".c" || ending == ".cpp" || ending == ".cc";
    if (is_known) files.front().name = role + ending;
    for (const File& file : files) {
        const auto other = result.files.find(folder + "/" + file.name);
        if (other != result.files.end() && other->second.content.read().view() != file.content)
            result.losses.insert("a checker and an interactor that each have their own " + file.name);
    }
    result.add(folder, files);
    const std::string source = shell_command(Words{files.front().name});
    if (ending == ".py") return "python3 \"$here\"/" + source;
    if (!is_known)
        result.losses.insert(
            fmt::format("the {} {}, in a language other than C, C++ and Python", role, program.name));
    build += fmt::format("{} -O2 -o {}.out {} -lm || exit\n", ending == ".c" ? "cc" : "c++ -std=gnu++20",
                         role, source);
    return fmt::format("\"$here\"/{}.out", role);
}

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

void add_testlib_judges(const problem::Problem& problem, const std::string& folder, Export& result) {
    std::string build = "#!/bin/sh\n";
    std::string run = script_start;
    constexpr const char* arguments = R"( "$1" "$3/output" "$2" 2>"$3/judgemessage.txt")";
    run += problem.interactor
               ? add_testlib_program(folder, "interactor", *problem.interactor, build, result) + arguments
               : R"(cat >"$3/output")";
    for (const runner::Submission& checker : problem.checkers)
        run += " &&\n    " + add_testlib_program(folder, "checker", checker, build, result) + arguments;
    result.add(folder + "/build", build, true);
    result.add(folder + "/run",
               fmt::format("{}\nstatus=$?\nscored={:d}\n{}", run, problem.is_scored, translate_status), true);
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
    const std::string folder = "input_validators/" + name.stem().string();
    std::string build = "#!/bin/sh\n";
    result.add(folder + "/run",
               script_start + add_testlib_program(folder, "validator", program, build, result) +
                   " \"$@\" && exit 42\nexit 43\n",
               true);
    result.add(folder + "/build", build, true);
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
    if (problem.protocol == problem::Protocol::testlib && !problem.compares_by_default()) {
        add_testlib_judges(problem, judge_folder(0), result);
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
    for (const auto& [language, files] : problem.included) result.add("include/" + language, files);
}

}  // namespace grader::authoring
