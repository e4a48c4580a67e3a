#include <fmt/core.h>

#include <algorithm>

#include "authoring/verify.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/contest_summary.hpp"
#include "cli/language_checks.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "contest/actions/packages.hpp"
#include "judge/reports/report_json.hpp"
#include "judge/reports/summary.hpp"

namespace grader::cli {
namespace {

struct ContestCheckOptions : OutputOptions {
    std::string contest;
    bool strict = false;
    ProblemOptions problem;
    RuntimeOptions runtime;
};

void check_readiness(const contest::ContestFolder& contest, Diagnostics& findings) {
    const Timestamp now = current_time();
    if (contest.schedule.phase(now) == contest::Phase::ended)
        findings.warning(contest.path, 0, "the contest has ended already",
                         "to hold it again, change start_time");
    if (contest.teams.empty() && !contest.settings.allows_registration) {
        findings.warning(contest.path, 0, "the contest has no teams",
                         R"(add some with "grader contest accounts --teams N", or say "registration: true")");
    }
}

/// Returns the codes of the languages that work. A language that is merely not installed is an error only if
/// contest.yaml lists it.
std::vector<std::string> usable_languages(const contest::ContestFolder& contest,
                                          const std::vector<LanguageCheck>& checks, Diagnostics& findings) {
    const bool are_listed = !contest.settings.languages.empty();
    const std::string path = are_listed ? contest.place_of_languages.path : contest.path.native();
    std::vector<std::string> codes;
    for (const LanguageCheck& check : checks) {
        if (check.status->toolchain) {
            codes.push_back(check.recipe->code);
        } else if (are_listed || check.is_broken()) {
            findings.error(
                path, contest.place_of_languages.line,
                fmt::format("{} is {} on this machine", check.recipe->name, check.state()),
                fmt::format("leave it out of \"languages\", or get it: {}", check.recipe->install));
        }
    }
    if (codes.empty() && !are_listed)
        findings.error(path, 0, "no language works on this machine", "install one");
    return codes;
}

Status verify_listed(const contest::ListedProblem& listed, const std::vector<std::string>& languages,
                     judge::ProblemReport& report, const ContestCheckOptions& options, Runtime& runtime) {
    return work_on_problem(
        report, options_for_listed(listed, options.problem), runtime, [&](const problem::Package& package) {
            contest::require_rankable(package);
            report.is_strict = options.strict;
            ProgressBar progress;
            authoring::verify(package, options.problem.policy(), report, runtime.context(), progress,
                              runtime.stop());
            const std::vector<std::string>& own = package.problem.languages;
            if (!own.empty() && std::ranges::find_first_of(own, languages) == own.end()) {
                report.findings.error(report.path, 0,
                                      "allows only " + join(own, ", ") + ", which the contest does not offer",
                                      "add one of them to the contest's languages");
            }
            return status_of_verification(report);
        });
}

/// A problem that passes verification gets one line and its warnings. Any other problem gets all that
/// `verify` shows.
std::string render_listed(const contest::ListedProblem& listed, const judge::ProblemReport& report,
                          Status status, bool in_full, const Style& style) {
    const std::string title = style.line(listed.problem.label + " " + listed.problem.id, Tone::strong);
    std::string findings;
    for (const Diagnostic& finding : report.findings.all())
        findings += judge::render_diagnostic(finding, style);
    if (status == Status::unusable_input)
        return fmt::format("  {}: {}\n{}", title, style.line("unusable", Tone::bad), findings);
    const bool is_well = status == Status::done;
    const auto [word, tone] = judge::outcome_of_verification(report);
    return fmt::format("  {}: {}; {}, {}, {}; {}\n{}", title, style.line(word, tone),
                       count_of(report.test_count, "test"), format_time_limit(report.limits->time),
                       format_size(report.limits->memory), judge::tally_of(report),
                       in_full || !is_well ? judge::render_verification(report, style) + "\n" : findings);
}

Status contest_check_command(const ContestCheckOptions& options) {
    require_isolation(options.runtime);
    Diagnostics findings;
    const contest::ContestFolder contest = contest::read_contest_folder(options.contest, findings);
    Runtime runtime(options.runtime);
    runtime.host().hide(contest.path);
    for (const contest::ListedProblem& listed : contest.problems) runtime.host().hide(listed.package);
    const std::vector<const runner::Recipe*> recipes = allowed_recipes(contest, runtime.context().languages);
    const Style style = output_style();
    const auto show = [&](const std::string& text) {
        if (!options.json) print(text);
    };
    show(render_contest(contest, style));
    check_readiness(contest, findings);

    const std::vector<LanguageCheck> checks = check_languages(recipes, runtime);
    const std::vector<std::string> languages = usable_languages(contest, checks, findings);
    show("\n" + render_languages(checks, style) + "\n" + style.line("Problems", Tone::strong) + "\n");

    const bool has_faults = options.strict ? !findings.all().empty() : findings.has_errors();
    Status worst = has_faults ? Status::found_something : Status::done;
    json::array problems;
    std::vector<std::string> unproved;
    for (const contest::ListedProblem& listed : contest.problems) {
        judge::ProblemReport report{listed.package};
        const Status status = verify_listed(listed, languages, report, options, runtime);
        worst = std::max(worst, status);
        if (!judge::is_proved(report)) unproved.push_back(listed.problem.label);
        show(render_listed(listed, report, status, options.verbose, style));
        json::object& entry = problems.emplace_back(json_of(report)).as_object();
        entry["id"] = listed.problem.id;
        entry["label"] = listed.problem.label;
    }

    show("\n");
    for (const Diagnostic& finding : findings.all()) show(judge::render_diagnostic(finding, style));
    const judge::SandboxReport sandbox = runtime.sandbox();
    const bool is_unproved = worst == Status::done && !unproved.empty();
    show(fmt::format(
        "{} {}: {}, {}{} {}\n",
        is_unproved             ? style.line("UNPROVED", Tone::doubtful)
        : worst == Status::done ? style.line("READY", Tone::good)
                                : style.line("NOT READY", Tone::bad),
        contest.settings.id, count_of(problems.size(), "problem"), count_of(languages.size(), "language"),
        is_unproved ? style.line("; nothing was proved for " + join(unproved, ", ")) : "",
        style.line(fmt::format("(sandbox: {}, {})", sandbox.isolation, sandbox.limits), Tone::faint)));
    if (options.json) {
        print(json_document({{"ready", worst == Status::done && !is_unproved},
                             {"contest", json_of(contest)},
                             {"sandbox", json_of(sandbox)},
                             {"diagnostics", json_of(findings.all(), contest.path)},
                             {"languages", json_of(checks)},
                             {"problems", problems}}));
    }
    return worst;
}

}  // namespace

void declare_contest_check(const Subcommand& family) {
    const auto [command, options] =
        family.add("check", "Verify every problem and language on this machine", contest_check_command);
    add_contest_argument(command, options.contest);
    command.flag("--strict", options.strict, "Fail on warnings too");
    command.flag("--rerun", options.problem.rerun, "Reuse builds, but no timed run");
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
