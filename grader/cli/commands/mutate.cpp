#include <fmt/core.h>

#include <algorithm>

#include "authoring/mutate/mutate.hpp"
#include "authoring/stress/saving.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/counterexample_report.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "cli/progress.hpp"
#include "cli/search_options.hpp"
#include "judge/reports/report_json.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

struct MutateOptions : SearchOptions {
    /// This path is empty for the package's reference solution.
    std::string submission;
};

constexpr double default_mutate_seconds = 120;

struct MutateResult {
    std::string solution;
    authoring::MutationReport report;
    /// Maps the digest of each input that --save added to the package to the input's path.
    std::map<Digest, fs::path> saved{};
    /// An exercise has no generator to tell a harmless survivor from a hole, so each survivor counts as a
    /// hole.
    bool is_exercise = false;

    fs::path saved_as(const authoring::Counterexample& found) const {
        const auto place = saved.find(found.trial.input.digest());
        return place == saved.end() ? fs::path() : place->second;
    }
    std::size_t holes() const {
        if (is_exercise) return report.survivors.size();
        return static_cast<std::size_t>(std::ranges::count_if(
            report.survivors, [](const authoring::Survivor& one) { return one.exposed_by.has_value(); }));
    }
};

MutateResult mutate_package(problem::Package package, const MutateOptions& options, Runtime& runtime,
                            judge::ProblemReport& report) {
    if (options.save || !options.generators.empty())
        refuse_exercise(package, "has no inputs to generate or save", "leave out --generator and --save");
    if (options.save) authoring::check_can_save(package);
    if (options.submission.empty() && !package.reference)
        throw InputError(report.path, "has no accepted submission to mutate", "name one after the problem");
    const std::optional<problem::ProgramSource> own =
        options.problem.solution.empty() ? std::nullopt : authoring::restore_own_answers(package);
    runner::Submission solution = options.submission.empty()
                                      ? own.value_or(checked_value(package.reference)).read()
                                      : problem::read_hand_in(options.submission, package, report.path);
    if (!options.language.code.empty()) solution.language = options.language.code;
    if (!options.language.entry_point.empty()) solution.entry_point = options.language.entry_point;
    if (!package.reference) package.reference = package.program_called(options.submission);
    const authoring::GeneratorSettings settings = options.generator_settings(package, /*uses_tests=*/false);

    ProgressBar progress;
    package.problem = problem_to_judge(package, options.problem.policy(), runtime, progress, report);
    const Duration time = from_seconds(options.seconds.value_or(default_mutate_seconds));
    MutateResult result{
        .solution = solution.name, .report = {}, .is_exercise = package.problem.exercise.has_value()};
    result.report = result.is_exercise
                        ? authoring::mutate_exercise(package.problem, solution, settings.selection, time,
                                                     runtime.context(), progress, runtime.stop())
                        : authoring::mutate(package, solution, settings, time, runtime.context(), progress,
                                            runtime.stop());
    if (result.report.tried() == 0) {
        throw result.report.possible == 0
            ? InputError(solution.name, "has nothing that could be mutated", "name another solution")
            : InputError(report.path, "no fault could be tried", "allow more time with --seconds");
    }
    for (const Diagnostic& finding :
         problem::as_user_knows_them(result.report.findings.all(), package.root, report.path))
        report.findings.add(finding);
    if (!result.is_exercise &&
        std::ranges::any_of(result.report.survivors,
                            [](const authoring::Survivor& one) { return one.cases == 0 && !one.exposed_by; }))
        report.findings.warning(
            report.path, 0, "gave no cases to stress some survivors with",
            "allow more time with --seconds, or give a generator with --generator 'gen.py {seed}'");
    for (const authoring::Survivor& survivor : result.report.survivors) {
        if (!options.save || !survivor.exposed_by || !result.saved_as(*survivor.exposed_by).empty()) continue;
        const authoring::Case& trial = survivor.exposed_by->trial;
        report.findings.attempt(
            [&] { result.saved[trial.input.digest()] = authoring::save_case(package, trial, "mutant"); });
    }
    return result;
}

std::string place_of(const authoring::Survivor& survivor) {
    return fmt::format("{}:{}:{}", survivor.mutation.file, survivor.line, survivor.column);
}

std::string render_change(const authoring::Survivor& survivor, const char* label, const Style& style) {
    return fmt::format("\n{} {}: {}\n     {}\n     {}\n", style.line(label, Tone::bad),
                       style.line(place_of(survivor), Tone::strong), to_string(survivor.mutation.kind),
                       style.line("- " + survivor.before), style.line("+ " + survivor.after));
}

std::string render_missed_faults(const MutateResult& result, const Style& style) {
    const authoring::MutationReport& report = result.report;
    std::string text;
    for (const authoring::Survivor& survivor : report.survivors)
        text += render_change(survivor, "missed", style);
    if (!text.empty()) text += "\nAdd a test for each of these changes, unless it cannot alter any result.\n";
    return text + fmt::format("\n{} {}: {} of {} tried; {} caught, {} missed, {} did not compile\n",
                              text.empty() ? style.line("OK", Tone::good) : style.line("MISSED", Tone::bad),
                              style.line(result.solution), report.tried(), count_of(report.possible, "fault"),
                              report.caught, report.survivors.size(), report.not_compiling);
}

std::string render_holes(const MutateResult& result, const Style& style) {
    std::string text;
    std::map<Digest, const authoring::Survivor*> shown;
    for (const authoring::Survivor& survivor : result.report.survivors) {
        if (!survivor.exposed_by) continue;
        text += render_change(survivor, "hole", style);
        const auto [first, is_new] = shown.emplace(survivor.exposed_by->trial.input.digest(), &survivor);
        text += is_new
                    ? render_counterexample(*survivor.exposed_by, style)
                    : style.block("the input for " + place_of(*first->second) + " catches it too", "     ");
        if (const fs::path saved = result.saved_as(*survivor.exposed_by); is_new && !saved.empty())
            text += style.block("saved as " + saved.native(), "     ");
    }
    return text;
}

std::string render_other_survivors(const MutateResult& result, const Style& style) {
    constexpr std::size_t widest_change = 70;
    Table table("llr");
    for (const authoring::Survivor& survivor : result.report.survivors) {
        if (survivor.exposed_by) continue;
        const bool is_dropped = survivor.mutation.kind == authoring::MutationKind::dropped_statement;
        const std::string change = is_dropped ? "without " + first_lines(survivor.mutation.original, 1)
                                              : fmt::format("{} to {} in {}", survivor.mutation.original,
                                                            survivor.mutation.replacement, survivor.before);
        table.add({{place_of(survivor)},
                   {abridged(change, widest_change)},
                   {survivor.cases == 0 ? "not stressed" : count_of(survivor.cases, "case"), Tone::faint}});
    }
    const std::string rows = table.render(style, "  ");
    return rows.empty()
               ? ""
               : "\n" +
                     style.line("These pass too, and no input was found that exposes them:", Tone::strong) +
                     "\n" + rows;
}

std::string render_mutation(const MutateResult& result, const Style& style) {
    if (result.is_exercise) return render_missed_faults(result, style);
    const authoring::MutationReport& report = result.report;
    const std::size_t holes = result.holes();
    return render_other_survivors(result, style) + render_holes(result, style) +
           fmt::format(
               "\n{} {}: {} of {} tried; {} caught, {} with no difference found, {} that {} not compile\n",
               holes == 0 ? style.line("OK", Tone::good) : style.line(count_of(holes, "hole"), Tone::bad),
               style.line(result.solution), report.tried(), count_of(report.possible, "fault"), report.caught,
               report.identical + report.survivors.size() - holes, report.not_compiling,
               report.not_compiling == 1 ? "does" : "do");
}

void add_json_of_mutation(const MutateResult& result, json::object& fields) {
    const authoring::MutationReport& report = result.report;
    json::array survivors;
    for (const authoring::Survivor& survivor : report.survivors) {
        survivors.emplace_back(json::object{
            {"file", json_text(survivor.mutation.file)},
            {"line", survivor.line},
            {"column", survivor.column},
            {"kind", to_string(survivor.mutation.kind)},
            {"before", json_text(survivor.before)},
            {"after", json_text(survivor.after)},
            {"cases", survivor.cases},
            {"counterexample", survivor.exposed_by
                                   ? json_of(*survivor.exposed_by, result.saved_as(*survivor.exposed_by))
                                   : json::value()}});
    }
    fields.insert({{"solution", json_text(result.solution)},
                   {"possible", report.possible},
                   {"tried", report.tried()},
                   {"caught", report.caught},
                   {"not_compiling", report.not_compiling},
                   {"identical", report.identical},
                   {"survivors", survivors}});
}

Status mutate_command(const MutateOptions& options) {
    Runtime runtime(options.runtime);
    judge::ProblemReport report{options.path};
    std::optional<MutateResult> result;
    const Status status =
        work_on_problem(report, options.problem, runtime, [&](const problem::Package& package) {
            result = mutate_package(package, options, runtime, report);
            return result->holes() > 0 || report.findings.has_errors() ? Status::found_something
                                                                       : Status::done;
        });
    print_diagnostics(report.findings.all());
    if (options.json) {
        json::object fields = {{"sandbox", json_of(runtime.sandbox())},
                               {"problem", json_text(report.name)},
                               {"diagnostics", json_of(report.findings.all(), report.path)}};
        if (result) add_json_of_mutation(*result, fields);
        print(json_document(fields));
    } else if (result) {
        const Style style = output_style();
        print((options.quiet ? "" : judge::render_heading(report, runtime.sandbox(), style)) +
              render_mutation(*result, style));
    }
    return status;
}

}  // namespace

void declare_mutate(const Subcommand& program) {
    const auto [command, options] =
        program.add("mutate", "Find small faults in a solution that the tests would miss", mutate_command);
    command.one("PROBLEM", options.path, "A problem in any format");
    command.value("SOLUTION", "", options.submission,
                  "An accepted one in C, C++, Java or Python; the default is the reference");
    add_search_flags(command, options, default_mutate_seconds);
}

}  // namespace grader::cli
