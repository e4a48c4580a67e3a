#include <unistd.h>

#include <algorithm>

#include "authoring/page_material.hpp"
#include "authoring/verify.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "cli/watch.hpp"
#include "judge/reports/junit.hpp"
#include "judge/reports/verification_page.hpp"

namespace grader::cli {
namespace {

struct VerifyOptions : OutputOptions {
    std::vector<std::string> paths;
    bool strict = false;
    bool watch = false;
    std::string html;
    std::string junit;
    ProblemOptions problem;
    RuntimeOptions runtime;
};

Status verify_once(const VerifyOptions& options, Runtime& runtime, const std::stop_token& stop) {
    const bool wants_page = !options.html.empty();
    std::vector<judge::ProblemReport> reports;
    Status worst = Status::done;
    for (const std::string& path : options.paths) {
        judge::ProblemReport& report = reports.emplace_back(judge::ProblemReport{path});
        const Status status =
            work_on_problem(report, options.problem, runtime, [&](const problem::Package& package) {
                report.is_strict = options.strict;
                if (wants_page)
                    authoring::add_page_material(package, options.problem.policy(), report, runtime.context(),
                                                 stop);
                ProgressBar progress;
                authoring::verify(package, options.problem.policy(), report, runtime.context(), progress,
                                  stop);
                return status_of_verification(report);
            });
        worst = std::max(worst, status);
        if (status == Status::unusable_input) {
            print_diagnostics(report.findings.all());
        } else if (!options.json) {
            const Style style = output_style();
            print((reports.size() > 1 ? "\n" : "") + judge::render_heading(report, runtime.sandbox(), style) +
                  judge::render_verification(report, style));
        }
    }
    if (wants_page)
        write_output_file(options.html, judge::render_verification_page(reports, runtime.sandbox()));
    if (!options.junit.empty()) write_output_file(options.junit, judge::render_junit(reports));
    if (options.json) print_json(reports, runtime);
    return worst;
}

Status verify_command(const VerifyOptions& given) {
    VerifyOptions options = given;
    options.paths = problems_or_current(given.paths);
    std::vector<fs::path> outputs = {options.html, options.junit};
    std::erase(outputs, fs::path());
    for (const fs::path& output : outputs) check_output_file(output);
    Runtime runtime(options.runtime);
    for (const std::string& path : options.paths) runtime.host().hide(path);
    if (!options.watch) return verify_once(options, runtime, runtime.stop());

    std::vector<fs::path> watched(options.paths.begin(), options.paths.end());
    if (!options.problem.checker.empty()) watched.emplace_back(options.problem.checker);
    repeat_on_change(watched, outputs, runtime.stop(), [&](const std::stop_token& outdated) {
        verify_once(options, runtime, outdated);
        if (!options.quiet)
            print_aside(
                "\n" +
                Style::for_stream(STDERR_FILENO).line("Waiting for a change; Ctrl-C ends it.", Tone::faint) +
                "\n\n");
    });
}

}  // namespace

void declare_verify(const Subcommand& program) {
    const auto [command, options] = program.add(
        "verify", "Check a package's inputs, and that its submissions do as labelled", verify_command);
    command.many("PROBLEM", options.paths,
                 "A package's folder or zip; the default is the package that holds the current folder");
    command.flag("--strict", options.strict, "Fail on warnings too");
    command.flag("--watch", options.watch, "Verify again whenever a file changes, until Ctrl-C");
    command.value("--html", "FILE", options.html, "Also write the results and the statement as one page");
    command.value("--junit", "FILE", options.junit, "Also write the results as JUnit XML, for a CI service");
    add_judging_flags(command, options.problem);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
