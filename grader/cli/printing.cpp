#include "cli/printing.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "authoring/page_material.hpp"
#include "authoring/print/booklet.hpp"
#include "authoring/print/typst.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/timestamp.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output_file.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "runner/language/toolchain.hpp"

namespace grader::cli {
namespace {

/// In a booklet, a problem that lacks the language is printed in its main language, with a warning.
problem::StatementSource statement_to_print(const problem::Package& package, const std::string& language,
                                            bool is_in_booklet, Diagnostics& faults) {
    if (std::optional<problem::StatementSource> source = authoring::statement_in(package, language))
        return std::move(*source);
    const std::vector<problem::StatementSource> sources = problem::find_statements(package);
    if (sources.empty())
        throw InputError(package.root, "has no statement",
                         "add one in Markdown, LaTeX or PDF, such as statement/problem.en.md");
    Words languages;
    for (const problem::StatementSource& source : sources)
        languages.push_back(source.language.empty() ? "an unnamed language" : source.language);
    const std::string message =
        "has no statement in " + in_quotes(language) + ", only in " + join(languages, ", ");
    if (!is_in_booklet) throw InputError(package.root, message, "choose one of those");
    faults.warning(package.root, 0, message + ", so it is printed in " + languages.front());
    return sources.front();
}

/// Adds the problem at the report's path to the booklet. What the pages will lack goes to `faults`.
Status add_to_booklet(authoring::Booklet& booklet, const ProblemOptions& options, const std::string& language,
                      Runtime& runtime, judge::ProblemReport& report, Diagnostics& faults) {
    return work_on_problem(report, options, runtime, [&](problem::Package& package) {
        Diagnostics found;
        const problem::StatementSource source =
            statement_to_print(package, language, !booklet.title.empty(), found);
        ProgressBar progress;
        // Only the samples are made, unless the time limit has to be derived from all tests.
        const problem::Problem problem =
            package.timing.is_given ? authoring::with_samples(package, runtime.context(), runtime.stop())
                                    : [&] {
                                          problem::Package copy = package;
                                          return problem_to_judge(copy, {}, runtime, progress, report);
                                      }();
        booklet.problems.push_back(authoring::printed_problem(
            package, problem, source, runtime.context().executor, found, runtime.stop()));
        for (const Diagnostic& fault : problem::as_user_knows_them(found.all(), package.root, report.path))
            faults.add(fault);
        return Status::done;
    });
}

Status add_contest_to_booklet(authoring::Booklet& booklet, const std::string& language, Runtime& runtime,
                              judge::ProblemReport& report, Diagnostics& faults) {
    Diagnostics unheard;
    const contest::ContestFolder contest = contest::read_contest_folder(report.path, unheard);
    const contest::ContestSettings& settings = contest.settings;
    report.name = settings.id;
    booklet.title = !settings.formal_name.empty() ? settings.formal_name
                    : !settings.name.empty()      ? settings.name
                                                  : settings.id;
    if (contest.schedule.start && !contest.starts_when_served)
        booklet.date = format_timestamp(*contest.schedule.start, settings.time_zone).substr(0, 10);
    Status worst = Status::done;
    for (const contest::ListedProblem& listed : contest.problems) {
        judge::ProblemReport own{listed.package};
        const Status status =
            add_to_booklet(booklet, options_for_listed(listed, {}), language, runtime, own, faults);
        for (const Diagnostic& finding : own.findings.all()) report.findings.add(finding);
        worst = std::max(worst, status);
        if (status != Status::done) continue;
        booklet.problems.back().label = listed.problem.label;
        if (language.empty()) booklet.problems.back().name = listed.problem.name;
    }
    return worst;
}

}  // namespace

Status export_pdf(const std::string& output, const std::string& language, Runtime& runtime,
                  judge::ProblemReport& report) {
    authoring::Booklet booklet;
    Diagnostics faults;
    const Status status = fs::exists(report.path / "contest.yaml")
                              ? add_contest_to_booklet(booklet, language, runtime, report, faults)
                              : add_to_booklet(booklet, {}, language, runtime, report, faults);
    if (status != Status::done) return status;
    write_output_file(output,
                      authoring::typeset(booklet, runtime.context().executor, faults, runtime.stop()).view());
    for (const Diagnostic& fault : faults.all()) report.findings.add(fault);
    return faults.all().empty() ? Status::done : Status::found_something;
}

json::array printing_checks(Runtime& runtime) {
    json::array checks;
    const auto add = [&](const char* name, const std::string& lack) {
        checks.push_back(
            {{"name", name}, {"state", lack.empty() ? "works" : "missing"}, {"install", json_text(lack)}});
    };
    const std::stop_token stop = runtime.stop();
    try {
        authoring::Typst typst(runtime.context().executor, stop);
        add("typst", "");
        add("fonts", typst.characters_without_font("漢あ한عहไ").empty()
                         ? ""
                         : std::string("for Asian and Arabic scripts: ") + authoring::fonts_advice);
    } catch (const InputError& error) {
        add("typst", error.diagnostics().front().hint);
    }
    add("pandoc",
        runner::find_on_path("pandoc").empty() ? "for LaTeX and formulas: sudo apt install pandoc" : "");
    return checks;
}

std::string render_printing_checks(const json::array& checks, const Style& style) {
    Table table("lll");
    for (const json::value& check : checks) {
        const auto text = [&](const char* key) { return std::string(check.at(key).as_string()); };
        table.add({{text("name")},
                   {text("state"), text("install").empty() ? Tone::good : Tone::doubtful},
                   {text("install"), Tone::faint}});
    }
    return style.line("For printing", Tone::strong) + "\n" + table.render(style, "  ");
}

}  // namespace grader::cli
