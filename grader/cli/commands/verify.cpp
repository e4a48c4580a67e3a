#include <unistd.h>

#include <algorithm>

#include "authoring/page_material.hpp"
#include "authoring/verify.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "cli/watch.hpp"
#include "judge/reports/junit.hpp"
#include "judge/reports/verification_page.hpp"

namespace grader::cli {
namespace {

Status verify_once(const Options& options, Runtime& runtime, const std::stop_token& stop) {
    const bool wants_page = !options.html.empty();
    std::vector<judge::ProblemReport> reports;
    Status worst = Status::done;
    for (const std::string& path : options.problems) {
        judge::ProblemReport& report = reports.emplace_back(judge::ProblemReport{path});
        const Status status = work_on_problem(report, options, runtime, [&](const problem::Package& package) {
            report.is_strict = options.strict;
            if (wants_page)
                authoring::add_page_material(package, policy_of(options), report, runtime.tools(), stop);
            ProgressBar progress(options);
            authoring::verify(package, policy_of(options), report, runtime.tools(), progress, stop);
            return status_of_verification(report);
        });
        worst = std::max(worst, status);
        if (status == Status::unusable_input) {
            print_diagnostics(report.findings.all(), options);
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

}  // namespace

Status verify_command(const Options& options) {
    std::vector<fs::path> outputs = {options.html, options.junit};
    std::erase(outputs, fs::path());
    for (const fs::path& output : outputs) check_output_file(output);
    Runtime runtime(options);
    for (const std::string& path : options.problems) runtime.host().hide(path);
    if (!options.watch) return verify_once(options, runtime, runtime.stop());

    std::vector<fs::path> watched(options.problems.begin(), options.problems.end());
    if (!options.checker.empty()) watched.emplace_back(options.checker);
    repeat_on_change(watched, outputs, runtime.stop(), [&](const std::stop_token& outdated) {
        verify_once(options, runtime, outdated);
        if (!options.quiet)
            print_aside(
                "\n" +
                Style::for_stream(STDERR_FILENO).line("Waiting for a change; Ctrl-C ends it.", Tone::faint) +
                "\n\n");
    });
}

}  // namespace grader::cli
