#include <fmt/core.h>

#include "authoring/generate.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

struct GenerateOptions : OutputOptions {
    std::vector<std::string> paths;
    bool force = false;
    bool check = false;
    bool explain = false;
    ProblemOptions problem;
    RuntimeOptions runtime;
};

json::array json_steps(const std::vector<authoring::GenerationStep>& steps) {
    json::array list;
    for (const authoring::GenerationStep& step : steps) {
        list.emplace_back(json::object{{"file", json_text(step.file)},
                                       {"action", step.is_validation ? "validate" : "make"},
                                       {"command", json_text(step.command)},
                                       {"reason", step.reason},
                                       {"cached", step.was_cached}});
    }
    return list;
}

std::string action_of(const authoring::GenerationStep& step) {
    if (step.command.empty()) return "taken as the package gives it";
    return fmt::format("{} by \"{}\"{}", step.is_validation ? "validated" : "made", step.command,
                       step.was_cached ? " (from the cache)" : "");
}

void refuse_what_cannot_be_generated(const problem::Package& package, const GenerateOptions& options) {
    if (!options.problem.solution.empty() && !package.conventions.solution_makes_answers)
        throw InputError("--solution",
                         "cannot make answers, since no solution to this problem runs by itself",
                         "leave it out");
    if (package.unpacked && !options.check)
        throw InputError(package.path, "is an archive, which generate does not write into",
                         "unpack it first");
}

std::string render_generation(const judge::ProblemReport& report, const authoring::Generation& generation,
                              const GenerateOptions& options) {
    const Style style = output_style();
    std::string text;
    for (const authoring::GenerationStep& step : generation.steps) {
        if (options.explain)
            text += fmt::format("{}: {}, because {}\n", style.line(step.file, Tone::strong),
                                style.line(action_of(step)), step.reason);
    }
    if (options.explain && generation.steps.empty() && !options.check)
        text += "nothing ran, because every file is up to date and was validated\n";
    if (options.check) {
        return text + fmt::format("{} {}: {}; {} the same when made again\n", style.line("OK", Tone::good),
                                  style.line(report.name), count_of(report.test_count, "test"),
                                  count_of(generation.unchanged, "file"));
    }
    if (options.verbose || options.explain) {
        for (const std::string& name : options.verbose ? generation.written : Words())
            text += "wrote " + style.line(name) + "\n";
        for (const std::string& name : generation.removed)
            text += "removed " + style.line(name) + ", because no test has it any more\n";
    }
    return text + fmt::format("{}: {}; {} written, {} unchanged, {} removed\n",
                              style.line(report.name, Tone::strong), count_of(report.test_count, "test"),
                              count_of(generation.written.size(), "file"), generation.unchanged,
                              generation.removed.size());
}

Status generate_command(const GenerateOptions& options) {
    Runtime runtime(options.runtime);
    json::array problems;
    Status worst = Status::done;
    for (const std::string& path : problems_or_current(options.paths)) {
        judge::ProblemReport report{path};
        authoring::Generation generation;
        const Status status =
            work_on_problem(report, options.problem, runtime, [&](const problem::Package& package) {
                refuse_exercise(package, "has no test data to generate", "check it with \"grader verify\"");
                refuse_what_cannot_be_generated(package, options);
                ProgressBar progress;
                generation = options.check ? authoring::check_generation(package, runtime.context(), progress,
                                                                         runtime.stop())
                                           : authoring::generate(package, options.force, runtime.context(),
                                                                 progress, runtime.stop());
                for (const Diagnostic& finding : generation.findings.all()) report.findings.add(finding);
                return generation.findings.has_errors() ? Status::found_something : Status::done;
            });
        worst = std::max(worst, status);
        print_diagnostics(report.findings.all());
        problems.emplace_back(json::object{{"name", json_text(report.name)},
                                           {"diagnostics", json_of(report.findings.all(), path)},
                                           {"written", json_texts(generation.written)},
                                           {"removed", json_texts(generation.removed)},
                                           {"unchanged", generation.unchanged},
                                           {"steps", json_steps(generation.steps)}});
        if (options.json) continue;
        print(status == Status::done
                  ? render_generation(report, generation, options)
                  : output_style().line(report.name, Tone::strong) +
                        (options.check ? ": the check failed\n" : ": nothing was written\n"));
    }
    if (options.json) print(json_document({{"sandbox", json_of(runtime.sandbox())}, {"problems", problems}}));
    return worst;
}

}  // namespace

void declare_generate(const Subcommand& program) {
    const auto [command, options] = program.add(
        "generate", "Write a package's inputs, and its answers from the reference solver", generate_command);
    command.many("PROBLEM", options.paths,
                 "A package's folder; the default is the package that holds the current folder");
    command.flag("--force", options.force, "Overwrite files that were edited by hand");
    command.flag("--check", options.check, "Write nothing; prove that the data comes out the same again")
        .excludes("--force");
    command.flag("--explain", options.explain, "Say why each step ran");
    command.text("--solution", "FILE", options.problem.solution, "Make the answers with this solution");
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
