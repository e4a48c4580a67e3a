#include <fmt/core.h>

#include "authoring/export/export.hpp"
#include "authoring/print/booklet.hpp"
#include "authoring/test_data.hpp"
#include "authoring/time_limit.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "base/zip_writer.hpp"
#include "cli/class_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/contest_setup.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "cli/printing.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "course/gradescope/gradescope.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::cli {
namespace {

struct ExportOptions : OutputOptions {
    std::string path;
    std::string format;
    std::string output;
    std::string state;
    std::string statement_language;
    AssignmentOptions assignment;
    RuntimeOptions runtime;
};

/// Returns nothing for a format that is not one of a problem package.
std::optional<authoring::ExportFormat> export_format_called(const std::string& name) {
    const std::vector<std::string> names = {"2025-09",    "legacy",          "domjudge",
                                            "gradescope", "contest-package", "pdf"};
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError("--format", "cannot be " + in_quotes(name), suggestion(name, names));
    if (found - names.begin() > static_cast<int>(authoring::ExportFormat::domjudge)) return std::nullopt;
    return static_cast<authoring::ExportFormat>(found - names.begin());
}

Status write_zip(const authoring::Export& made, const std::string& folder, const ExportOptions& options,
                 Diagnostics& findings) {
    ZipWriter zip;
    for (const auto& [name, file] : made.files)
        zip.add(folder + name, file.content.read().view(), file.executable);
    write_output_file(options.output, zip.finish().view());

    for (const std::string& loss : made.losses)
        findings.warning(options.output, 0, fmt::format("{} cannot express {}", options.format, loss),
                         "judging may differ");
    for (const std::string& omission : made.omissions)
        findings.warning(options.output, 0, "does not carry over " + omission);
    return made.losses.empty() ? Status::done : Status::found_something;
}

/// Returns the languages that the students may use, and the languages of the problems' own programs.
std::vector<const runner::Recipe*> languages_to_install(const course::Assignment& assignment,
                                                        const ExportOptions& options,
                                                        const runner::Languages& languages) {
    std::set<std::string> codes;
    if (!options.assignment.language.empty())
        codes.insert(languages.detect({"--language", {}, options.assignment.language}));
    for (const course::Task& task : assignment.tasks) {
        const problem::Problem& problem = task.problem;
        for (const std::string& code :
             problem.languages.empty() ? Words{"c", "cpp", "java", "python3"} : problem.languages)
            codes.insert(code);
        for (const runner::Submission* program : problem.own_programs())
            codes.insert(program->language == runner::scripts_language ? "cpp" : languages.detect(*program));
    }
    // A faster runtime that this machine has, such as PyPy, is installed too. Otherwise a slow Python program
    // would score less on Gradescope than under `grade`.
    for (const runner::Recipe& recipe : languages.recipes()) {
        const runner::Recipe* faster = languages.find_recipe(recipe.if_too_slow);
        if (faster != nullptr && codes.contains(recipe.code) && !runner::find_on_path(faster->tool).empty())
            codes.insert(faster->code);
    }
    std::vector<const runner::Recipe*> recipes;
    for (const runner::Recipe& recipe : languages.recipes()) {
        if (codes.contains(recipe.code)) recipes.push_back(&recipe);
    }
    return recipes;
}

std::vector<course::NeededLibrary> libraries_to_install(const course::Assignment& assignment,
                                                        Runtime& runtime) {
    runner::Languages& languages = runtime.context().languages;
    std::vector<course::NeededLibrary> libraries;
    for (const std::string& name : assignment.settings["requires"].words())
        libraries.push_back(
            {languages.find_recipe(checked_value(judge::language_that_has(name, languages, runtime.stop()))),
             {name}});
    for (const course::Task& task : assignment.tasks) {
        if (!task.problem.exercise) continue;
        for (judge::Requirement& requirement : judge::requirements_of(*task.problem.exercise))
            libraries.push_back(
                {languages.find_recipe(task.problem.exercise->language), std::move(requirement)});
    }
    return libraries;
}

Status write_autograder(const ExportOptions& options, Runtime& runtime, judge::ProblemReport& report) {
    course::Assignment assignment = course::load_assignment(report.path);
    report.name = assignment.name;
    std::vector<authoring::Export> packages;
    prepare_tasks(assignment, options.assignment, runtime, report.findings,
                  [&](const problem::Package& package, const course::Task& task) {
                      report.test_count += task.problem.tests.size();
                      packages.push_back(problem_for_autograder(package, task));
                  });
    const std::vector<const runner::Recipe*> recipes =
        languages_to_install(assignment, options, runtime.context().languages);
    return write_zip(
        course::gradescope_autograder(assignment, packages, recipes,
                                      libraries_to_install(assignment, runtime), options.assignment.language),
        "", options, report.findings);
}

Status write_export(const problem::Package& package, authoring::ExportFormat format,
                    const ExportOptions& options, Runtime& runtime, judge::ProblemReport& report) {
    refuse_exercise(package, "this format cannot hold", "use --format gradescope");
    ProgressBar progress;
    authoring::TestData data =
        authoring::prepare_test_data(package, {}, runtime.context(), progress, runtime.stop());

    // Only DOMjudge needs the time limit derived here. The tools for the other formats derive a missing limit
    // themselves.
    if (format == authoring::ExportFormat::domjudge && !package.timing.is_given) {
        authoring::derive_time_limit(
            data.problem, package.timing,
            authoring::read_labelled_submissions(package, runtime.context().languages, report.findings), {},
            runtime.context(), progress, runtime.stop());
    }
    const std::string folder =
        format == authoring::ExportFormat::domjudge ? "" : fs::path(options.output).stem().string() + "/";
    // A statement that cannot be typeset is left out, since the package is of use without it.
    const auto typeset = [&](const problem::StatementSource& source) -> std::optional<Blob> {
        runner::Executor& executor = runtime.context().executor;
        try {
            Diagnostics faults;
            const authoring::PrintedProblem printed =
                authoring::printed_problem(package, data.problem, source, executor, faults, runtime.stop());
            Blob pdf = authoring::typeset({.problems = {printed}}, executor, faults, runtime.stop());
            for (const Diagnostic& fault : faults.all()) report.findings.add(fault);
            return pdf;
        } catch (const InputError& error) {
            for (const Diagnostic& fault : error.diagnostics())
                report.findings.warning(fault.path, fault.line, fault.message, fault.hint);
            return std::nullopt;
        }
    };
    return write_zip(authoring::export_package(package, data.problem, format, typeset), folder, options,
                     report.findings);
}

Status export_command(const ExportOptions& options) {
    const std::optional<authoring::ExportFormat> format = export_format_called(options.format);
    std::error_code error;
    if (fs::equivalent(options.output, options.path, error))
        throw InputError(options.output, "is the problem itself", "choose another --output");
    check_output_file(options.output);
    const bool is_pdf = options.format == "pdf";
    if (is_pdf ? !options.assignment.language.empty() : !options.statement_language.empty())
        throw InputError(is_pdf ? "--language" : "--statement-language", "has no meaning for this format",
                         "--statement-language chooses the language of --format pdf");
    if (options.format == "contest-package")
        return export_contest({options.path, options.state}, options.output, options.json);
    Runtime runtime(options.runtime);
    judge::ProblemReport report{options.path};
    const Status status = is_pdf ? export_pdf(options.output, options.statement_language, runtime, report)
                          : !format
                              ? write_autograder(options, runtime, report)
                              : work_on_problem(report, {}, runtime, [&](const problem::Package& package) {
                                    return write_export(package, *format, options, runtime, report);
                                });
    print_diagnostics(report.findings.all());
    const bool is_written = status != Status::unusable_input;
    if (options.json) {
        print(json_document({{"output", is_written ? json_text(options.output) : json::value()},
                             {"diagnostics", json_of(report.findings.all(), report.path)}}));
    } else if (is_written) {
        print(output_style().line(fmt::format("{}: {} written to {}", report.name,
                                              is_pdf ? "PDF" : count_of(report.test_count, "test"),
                                              options.output)) +
              "\n");
    }
    return status;
}

}  // namespace

void declare_export(const Subcommand& program) {
    const auto [command, options] =
        program.add("export", "Convert or print a problem, or write an autograder or a contest's results",
                    export_command);
    command.one("PATH", options.path,
                "A problem; for gradescope, also an assignment; for contest-package or pdf, a contest");
    command
        .value("--format", "2025-09|legacy|domjudge|gradescope|contest-package|pdf", options.format,
               "What to write")
        .required();
    command.value("--output", "FILE", options.output, "The zip or PDF to write").required();
    command.text("--statement-language", "CODE", options.statement_language,
                 "The language in which to print, such as de");
    command.value("--state", "DIR", options.state, "A contest's state folder; the default is PATH/state");
    add_feedback_flags(command, options.assignment);
    add_runtime_flags(command, options.runtime);
}

}  // namespace grader::cli
