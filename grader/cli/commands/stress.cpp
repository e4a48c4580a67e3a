#include <fmt/core.h>

#include "authoring/stress/saving.hpp"
#include "authoring/stress/stress.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/counterexample_report.hpp"
#include "cli/output.hpp"
#include "cli/output_file.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "cli/search_options.hpp"
#include "judge/reports/report_json.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

struct StressOptions : SearchOptions {
    std::string submission;
    std::optional<std::uint64_t> cases;
    std::optional<double> shrink_seconds;
    std::string output;
};

constexpr double default_stress_seconds = 30;
constexpr double default_shrink_seconds = 60;

struct StressResult {
    authoring::Search search;
    fs::path saved;
};

StressResult stress_package(problem::Package package, const StressOptions& options, Runtime& runtime,
                            judge::ProblemReport& report) {
    if (options.save) authoring::check_can_save(package);
    if (!options.problem.solution.empty()) authoring::restore_own_answers(package);
    runner::Submission submission = problem::read_hand_in(options.submission, package, report.path);
    submission.language = options.language.code;
    submission.entry_point = options.language.entry_point;
    const authoring::GeneratorSettings settings = options.generator_settings(package, /*uses_tests=*/true);

    ProgressBar progress;
    if (!package.timing.is_given) package.problem = problem_to_judge(package, {}, runtime, progress, report);
    progress.working_on("compiling");
    authoring::Oracle oracle(package, runtime.context(), runtime.stop());
    const authoring::Candidate candidate = oracle.build(std::move(submission), runtime.stop());
    authoring::CaseGenerator generator(oracle, settings, runtime.stop());
    if (generator.is_empty())
        throw InputError(report.path, "has no generator with a {seed}",
                         "give one with --generator 'gen.py {seed}'");
    if (options.generators.empty() && package.plan.seeded_calls.empty())
        report.findings.warning(report.path, 0,
                                "has no generator with a {seed}, so only its own tests are tried",
                                "give one with --generator 'gen.py {seed}'");

    authoring::Stresser stresser(oracle, generator);
    const double seconds =
        options.seconds.value_or(options.cases ? max_time_limit_seconds : default_stress_seconds);
    StressResult result{stresser.search(candidate, from_seconds(seconds), options.cases.value_or(UINT64_MAX),
                                        progress, runtime.stop()),
                        {}};
    const Diagnostics findings = generator.findings();
    for (const Diagnostic& finding : problem::as_user_knows_them(findings.all(), package.root, report.path))
        report.findings.add(finding);
    if (result.search.cases == 0 && !findings.has_errors())
        throw InputError(
            report.path, "no case could be tried",
            findings.all().empty() ? "allow more time with --seconds" : "mend what is named above");

    std::optional<authoring::Counterexample>& found = result.search.found;
    if (!found) return result;
    if (const double shrinking = options.shrink_seconds.value_or(default_shrink_seconds); shrinking > 0)
        found = stresser.shrink(candidate, *found, from_seconds(shrinking), progress, runtime.stop());
    if (!oracle.can_validate())
        report.findings.warning(
            report.path, 0,
            "has no input validator, so the input was shrunk less, and may break the problem's limits",
            "add one in input_validators/");
    // A failure to store the input is only recorded, so that the counterexample is still shown.
    if (!options.output.empty())
        report.findings.attempt([&] { write_output_file(options.output, found->trial.input.view()); });
    if (options.save)
        report.findings.attempt(
            [&] { result.saved = authoring::save_case(package, found->trial, "stress"); });
    return result;
}

std::string render_stress(const StressResult& result, const StressOptions& options, const Style& style) {
    const authoring::Search& search = result.search;
    const std::string name = style.line(options.submission, Tone::strong);
    const std::string effort =
        fmt::format("{} in {:.1f} s", count_of(search.cases, "case"), to_seconds(search.time));
    if (!search.found)
        return fmt::format("{}   {}: agrees with the reference on {}\n", style.line("OK", Tone::good), name,
                           effort);
    std::string text = render_counterexample(*search.found, style);
    if (!result.saved.empty()) text += style.line("saved as " + result.saved.native()) + "\n";
    const problem::Verdict verdict = search.found->result.verdict;
    return text + fmt::format("{} {}: {}, after {}\n",
                              style.line(fmt::format("{:<4}", to_string(verdict)), judge::tone_of(verdict)),
                              name, problem::in_words(verdict), effort);
}

Status stress_command(const StressOptions& options) {
    if (!options.output.empty()) check_output_file(options.output);
    Runtime runtime(options.runtime);
    judge::ProblemReport report{options.path};
    std::optional<StressResult> result;
    const Status status =
        work_on_problem(report, options.problem, runtime, [&](const problem::Package& package) {
            refuse_exercise(package, "has no inputs to generate",
                            "find its weak tests with \"grader mutate\"");
            result = stress_package(package, options, runtime, report);
            if (!result->search.found)
                return report.findings.has_errors() ? Status::found_something : Status::done;
            if (result->search.found->result.verdict == problem::Verdict::JE) return Status::grader_failed;
            return report.findings.has_errors() ? Status::unusable_input : Status::found_something;
        });
    print_diagnostics(report.findings.all());
    const std::optional<authoring::Counterexample> found = result ? result->search.found : std::nullopt;
    if (options.json) {
        print(json_document(
            {{"sandbox", json_of(runtime.sandbox())},
             {"problem", json_text(report.name)},
             {"submission", json_text(options.submission)},
             {"diagnostics", json_of(report.findings.all(), report.path)},
             {"cases", result ? result->search.cases : 0},
             {"seconds", result ? to_seconds(result->search.time) : 0.0},
             {"counterexample", result && found ? json_of(*found, result->saved) : json::value()}}));
    } else if (result && (found || status == Status::done)) {
        const Style style = output_style();
        print((options.quiet ? "" : judge::render_heading(report, runtime.sandbox(), style) + "\n") +
              render_stress(*result, options, style));
    }
    return status;
}

}  // namespace

void declare_stress(const Subcommand& program) {
    const auto [command, options] =
        program.add("stress", "Find an input that breaks a submission, and shrink it", stress_command);
    command.one("PROBLEM", options.path, "A problem in any format");
    command.one("SUBMISSION", options.submission, "A source file, a folder, a zip or an executable");
    command.number("--cases", "N", options.cases, std::uint64_t{1}, std::uint64_t{1'000'000'000'000},
                   "Stop after this many cases");
    command.number("--shrink-seconds", "N", options.shrink_seconds, 0.0, max_time_limit_seconds,
                   "How long to shrink at most; the default is 60");
    command.text("--output", "FILE", options.output, "Write the input that is found to this file");
    add_search_flags(command, options, default_stress_seconds);
}

}  // namespace grader::cli
