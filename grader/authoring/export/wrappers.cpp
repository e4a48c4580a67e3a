#include "authoring/export/wrappers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/pattern.hpp"
#include "base/text.hpp"

namespace grader::authoring {

std::map<std::string, std::string_view> export_scripts();

namespace {

constexpr const char* wrapper_start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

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

/// This shell code runs the interactor in the first of two passes, and asks for the second.
constexpr const char* first_of_two_passes = R"sh(if [ ! -e "$3/first-pass" ]; then
    {} "$1" "$3/output" "$2" 2>"$3/judgemessage.txt"
    case $? in
    0) : >"$3/first-pass" && mv "$3/output" "$3/nextpass.in" && exit 42 ;;
    [1248]) exit 43 ;;
    esac
    exit 1
fi
)sh";

/// This shell code gives the submission its input and takes its output, in a pass that has no interactor.
constexpr const char* pass_without_interactor = R"sh(cat "$1" 2>/dev/null &
exec >&-
cat >"$3/output")sh";

/// This shell code runs each argument that is a call of the input validator, and skips any that a judge adds.
/// It follows the definition of `validator`.
constexpr const char* run_validator_calls =
    R"sh(cd "$(mktemp -d)" && trap 'rm -rf "$PWD"' EXIT && ln -s "$here"/* . || exit 1
cat >tm_validation_file
for call; do
    case $call in validator* | export*) ;; *) continue ;; esac
    (eval "$call") <tm_validation_file || exit 43
done
exit 42
)sh";

/// Puts a program into `folder`, adds to the `build` script there, and returns the command that starts it.
/// The files go to the top of the folder where their #include lines allow it, because DOMjudge drops
/// subfolders.
std::string add_wrapped_program(const std::string& folder, const std::string& role,
                                const runner::Submission& program, std::string& build, Export& result) {
    Files files = program.files;
    const std::string ending = fs::path(files.front().name).extension();
    const bool is_compiled = ending == ".c" || ending == ".cpp" || ending == ".cc";
    const bool is_built = is_elf(files.front().content) || ending.empty();
    if ((is_compiled || ending == ".py" || is_built) && !contains(files.front().name, "/"))
        files.front().name = role + ending;
    files.front().executable = is_built;
    std::set<std::string> options;
    for (File& file : files) {
        const fs::path path = file.name;
        const auto names_its_folder = [&](const File& user) {
            return contains(user.content, "/" + path.filename().string() + "\"");
        };
        if (&file != &files.front() && path.parent_path() == "common" &&
            std::ranges::none_of(files, names_its_folder))
            file.name = path.filename();
        if (contains(file.name, "/")) options.insert("-I" + path.parent_path().string());
        const auto other = result.files.find(folder + "/" + file.name);
        if (other != result.files.end() && other->second.content.read().view() != file.content)
            result.losses.insert("a checker and an interactor that each have their own " + file.name);
    }
    result.add(folder, files);
    const std::string source = shell_command(Words{files.front().name});
    if (is_built) return "\"$here\"/" + source;
    if (program.language == "python2")
        result.losses.insert(
            fmt::format("the {} {}, in Python 2, which few judges have", role, program.name));
    if (ending == ".py" || ending == ".py2")
        return (program.language == "python2" ? "python2" : "python3") + (" \"$here\"/" + source);
    if (ending == ".sh") return "bash \"$here\"/" + source;
    if (!is_compiled)
        result.losses.insert(
            fmt::format("the {} {}, in a language other than C, C++ and Python", role, program.name));
    Words arguments = {"-O2", "-I.", "-o", role + ".out", files.front().name, "-lm"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    if (program.may_be_older && ending != ".c")
        build += fmt::format("c++ -std=gnu++17 {} || ", shell_command(arguments));
    build +=
        fmt::format("{} {} || exit\n", ending == ".c" ? "cc" : "c++ -std=gnu++20", shell_command(arguments));
    return fmt::format("\"$here\"/{}.out", role);
}

void add_testlib_judges(const problem::Problem& problem, const std::string& folder, Export& result) {
    std::string build = "#!/bin/sh\n";
    std::string run = wrapper_start;
    constexpr const char* arguments = R"( "$1" "$3/output" "$2" 2>"$3/judgemessage.txt")";
    const std::string interactor =
        problem.interactor ? add_wrapped_program(folder, "interactor", *problem.interactor, build, result)
                           : "";
    if (problem.max_passes > 1) run += replace_all(first_of_two_passes, "{}", interactor);
    run += problem.task_type == "run-twice" ? pass_without_interactor
           : problem.interactor             ? interactor + arguments
                                            : R"(cat >"$3/output")";
    for (const runner::Submission& checker : problem.checkers)
        run += " &&\n    " + add_wrapped_program(folder, "checker", checker, build, result) + arguments;
    result.add(folder + "/build", build, true);
    result.add(folder + "/run",
               fmt::format("{}\nstatus=$?\nscored={:d}\n{}", run, problem.is_scored, translate_status), true);
}

const char* adapter_name_of(problem::Protocol protocol) {
    using enum problem::Protocol;
    static const std::map<problem::Protocol, const char*> names = {{cms, "cms"},       {hydro, "hydro"},
                                                                   {hustoj, "hustoj"}, {lemon, "lemon"},
                                                                   {qduoj, "qduoj"},   {syzoj, "syzoj"}};
    return names.at(protocol);
}

}  // namespace

void add_wrapped_judges(const problem::Problem& problem, const std::string& folder, Export& result) {
    if (problem.protocol == problem::Protocol::testlib) return add_testlib_judges(problem, folder, result);
    std::string build = "#!/bin/sh\n";
    std::string settings =
        fmt::format("protocol={}\ntask={}\n", adapter_name_of(problem.protocol), problem.task_type);
    if (problem.has_whole_scores) settings += "has_whole_scores=1\n";
    if (problem.interactor) {
        if (reads_first_fifo(*problem.interactor)) settings += "reads_first_fifo=1\n";
        settings +=
            fmt::format("interactor() {{ {} \"$@\"; }}\n",
                        add_wrapped_program(folder, "interactor", *problem.interactor, build, result));
    }
    for (const runner::Submission& checker : problem.checkers)
        settings += fmt::format("has_checker=1\nchecker() {{ {} \"$@\"; }}\n",
                                add_wrapped_program(folder, "checker", checker, build, result));
    result.add(folder + "/settings.sh", settings);
    result.add(folder + "/build", build, true);
    result.add(folder + "/run", std::string(export_scripts().at("adapter.sh")), true);
}

void add_wrapped_validator(const runner::Submission& validator, const std::string& folder, bool takes_calls,
                           Export& result) {
    std::string build = "#!/bin/sh\n";
    // An input validator cannot change a verdict, so what it loses is only an omission.
    Export own;
    const std::string command = add_wrapped_program(folder, "validator", validator, build, own);
    result.omissions.insert(own.losses.begin(), own.losses.end());
    if (!own.losses.empty()) return;
    result.files.merge(own.files);
    result.add(folder + "/build", build, true);
    result.add(
        folder + "/run",
        takes_calls
            ? fmt::format(
                  "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\nvalidator() {{ {} \"$@\"; }}\n{}",
                  command, run_validator_calls)
            : wrapper_start + command + " \"$@\" && exit 42\nexit 43\n",
        true);
}

runner::Submission line_comparer() {
    return {"by_lines",
            {{"run", true, std::string(export_scripts().at("by_lines.sh"))}},
            runner::scripts_language};
}

bool reads_first_fifo(const runner::Submission& manager) {
    return !matches_somewhere(R"(argv\[1\]\s*,\s*("[wa]|'[wa]|O_WRONLY)|ofstream\s+\w+\s*\(\s*argv\[1\])",
                              manager.files.front().content);
}

}  // namespace grader::authoring
