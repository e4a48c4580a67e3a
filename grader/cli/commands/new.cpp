#include <fmt/core.h>
#include <algorithm>

#include "authoring/new_examples.hpp"
#include "authoring/new_exercise.hpp"
#include "authoring/new_problem.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "contest/config/new_contest.hpp"
#include "course/assignment.hpp"
#include "site/new_parts.hpp"

namespace grader::cli {
namespace {

struct NewOptions : OutputOptions {
    std::string kind;
    std::string path;
    std::string type;
};

/// Returns the names of the files that were written.
std::vector<std::string> make_new(const std::string& kind, const fs::path& path, std::string type) {
    if (kind == "exercise") return authoring::new_exercise(path, type);
    if (kind == "examples") return authoring::new_examples(path);
    if (kind == "site") return site::new_site(path);
    if (kind == "course") return site::new_course(path, valid_utf8(base_name(path)), local_time_zone());
    if (type.empty()) type = "pass-fail";
    if (kind == "problem") return authoring::new_problem(path, type);
    std::vector<std::string> of_problem;
    const auto make_problem = [&](const fs::path& folder) {
        for (const std::string& name : authoring::new_problem(folder, type))
            of_problem.push_back(folder.lexically_relative(path) / name);
    };
    std::vector<std::string> names = {"assignment.yaml"};
    if (kind == "contest") {
        names = contest::new_contest(path, type == "scoring" ? contest::Scoring::ioi : contest::Scoring::icpc,
                                     make_problem);
    } else {
        course::new_assignment(path, make_problem);
    }
    names.insert(names.end(), of_problem.begin(), of_problem.end());
    return names;
}

std::string steps_after_new(const std::string& kind, const std::string& path) {
    if (kind == "problem") return fmt::format("grader generate {0}\n  grader verify {0}", path);
    if (kind == "examples")
        return fmt::format("grader verify {0}/problems/oddstone\n  grader serve {0}/site", path);
    if (kind == "exercise")
        return fmt::format("grader verify {0}\n  grader grade {0} HANDINS --output DIR", path);
    if (kind == "site" || kind == "course") return "grader serve " + path;
    if (kind == "assignment") return fmt::format("grader grade {} HANDINS --output DIR", path);
    return fmt::format(
        "grader contest accounts {0} --teams 10\n  grader contest check {0}\n  grader serve {0}", path);
}

Status new_command(const NewOptions& options) {
    const std::vector<std::string> kinds = {"problem", "exercise", "assignment", "contest",
                                            "course",  "site",     "examples"};
    if (std::ranges::count(kinds, options.kind) == 0)
        throw InputError("new", "cannot make " + in_quotes(options.kind), suggestion(options.kind, kinds));
    const std::string& path = options.path;
    const std::vector<std::string> names = make_new(options.kind, path, options.type);
    if (options.json) {
        print(json_document({{"path", json_text(path)}, {"files", json_texts(names)}}));
    } else if (!options.quiet) {
        const Style style = output_style();
        const std::string typed = style.line(shell_command(std::vector{path}));
        const std::string next = steps_after_new(options.kind, typed);
        print(fmt::format("{}:\n{}\nMake it your own, and then:\n  {}\n", style.line(path, Tone::strong),
                          style.block(join(names, "\n"), "  "), next));
    }
    return Status::done;
}

}  // namespace

void declare_new(const Subcommand& program) {
    const auto [command, options] = program.add(
        "new",
        "Make a problem, an exercise, an assignment, a contest, a course or a site, or copy the examples",
        new_command);
    command
        .value("KIND", "problem|exercise|assignment|contest|course|site|examples", options.kind,
               "What to make")
        .required();
    command.one("PATH", options.path,
                "A new or empty folder, or one that holds an exercise's tests or an assignment's problems");
    command.value("--type", "pass-fail|checker|scoring|interactive|pytest|commands", options.type,
                  "The default is pass-fail, or pytest for an exercise");
}

}  // namespace grader::cli
