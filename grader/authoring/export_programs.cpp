#include <fmt/core.h>

#include "authoring/export.hpp"
#include "base/text.hpp"
#include "language/recipe.hpp"

namespace grader {
namespace {

constexpr const char* script_start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// Ends a script with the ICPC status for that of the testlib program before it. Its fourth argument is
/// the test's full marks, if points are a share of those.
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

/// Puts a testlib program into its own part of `folder`, adds to the `build` script there, and returns the
/// command that starts it.
std::string add_testlib_program(const std::string& folder, const std::string& role, const Submission& program,
                                std::string& build, Export& result) {
    result.add(folder + "/" + role, program.files);
    const std::string source = shell_command(Words{role + "/" + program.files.front().name});
    const fs::path ending = fs::path(program.files.front().name).extension();
    if (ending == ".py") return "python3 \"$here\"/" + source;
    if (ending != ".c" && ending != ".cpp" && ending != ".cc")
        result.losses.insert(
            fmt::format("the {} {}, in a language other than C, C++ and Python", role, program.name));
    build += fmt::format("{} -O2 -o {}.out {} || exit\n", ending == ".c" ? "cc" : "c++ -std=gnu++20", role,
                         source);
    return fmt::format("\"$here\"/{}.out", role);
}

void add_testlib_judges(const Problem& problem, const std::string& folder, Export& result) {
    std::string build = "#!/bin/sh\n";
    std::string run = script_start;
    constexpr const char* arguments = R"( "$1" "$3/output" "$2" 2>"$3/judgemessage.txt")";
    run += problem.interactor
               ? add_testlib_program(folder, "interactor", *problem.interactor, build, result) + arguments
               : R"(cat >"$3/output")";
    for (const Submission& checker : problem.checkers)
        run += " &&\n    " + add_testlib_program(folder, "checker", checker, build, result) + arguments;
    result.add(folder + "/build", build, true);
    result.add(folder + "/run",
               fmt::format("{}\nstatus=$?\nscored={:d}\n{}", run, problem.is_scored, translate_status), true);
}

void add_input_validator(const Package& package, const ProgramSource& source, Export& result) {
    const Submission program = source.read();
    const fs::path name = source.paths.front().filename();
    if (package.format != Format::polygon) {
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

void export_programs(const Package& package, ExportFormat format, Export& result) {
    const Problem& problem = package.problem;
    const bool is_modern = format == ExportFormat::modern;
    const auto judge_folder = [&](std::size_t index) {
        return is_modern ? "output_validator" : fmt::format("output_validators/validator{}", index + 1);
    };
    for (const ProgramSource& validator : package.input_validators)
        add_input_validator(package, validator, result);
    if (problem.protocol == Protocol::testlib && !problem.compares_by_default()) {
        add_testlib_judges(problem, judge_folder(0), result);
    } else if (problem.interactor) {
        result.add(judge_folder(0), problem.interactor->files);
    } else {
        for (std::size_t index = 0; index < problem.checkers.size() && (index == 0 || !is_modern); ++index)
            result.add(judge_folder(index), problem.checkers[index].files);
        if (is_modern && problem.checkers.size() > 1) result.losses.insert("more than one output validator");
    }
    if (problem.static_validator && is_modern)
        result.add("static_validator", problem.static_validator->files);
    if (problem.static_validator && !is_modern) result.losses.insert("a static validator");
    if (problem.custom_grader && !is_modern) result.add("graders/grader", problem.custom_grader->files);
    if (!is_modern && problem.included.contains("default")) result.losses.insert("include/default");
    for (const auto& [language, files] : problem.included) result.add("include/" + language, files);
}

}  // namespace grader
