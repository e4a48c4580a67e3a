#include <fmt/core.h>
#include <unistd.h>

#include "authoring/package_programs.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/problem_setup.hpp"
#include "judge/assess.hpp"
#include "judge/reports/report_json.hpp"
#include "problem/package/hand_in.hpp"

namespace grader::cli {
namespace {

struct ExecOptions : OutputOptions {
    std::string program;
    /// The program gets the arguments before "--", and then the verbatim arguments after it.
    std::vector<std::string> arguments;
    std::vector<std::string> verbatim;
    std::string problem;
    std::string files;
    LimitOptions limits;
    LanguageOptions language;
    RuntimeOptions runtime;
};

/// Finds a program that is installed on the system. It is run where it is installed, and not copied, because
/// it may look for files relative to its own path.
std::optional<runner::Program> installed_program(const std::string& name) {
    const bool is_bare_name = name.find('/') == std::string::npos;
    if (is_bare_name ? fs::exists(name) : !name.starts_with('/')) return std::nullopt;
    for (const fs::path& path : runner::find_on_path(name)) {
        const fs::path folder = fs::canonical(path.parent_path());
        if (folder == "/usr/bin" || folder == "/usr/local/bin" || folder == "/bin")
            return runner::Program{name, {}, nullptr, path};
    }
    return std::nullopt;
}

runner::Build build_program(const ExecOptions& options, Runtime& runtime) {
    const std::string& name = options.program;
    if (std::optional<runner::Program> installed = installed_program(name)) return {std::move(installed)};
    runner::Submission submission = problem::read_with_named_files(name);
    submission.language = options.language.code;
    submission.entry_point = options.language.entry_point;
    return runtime.context().languages.build(submission, {}, runtime.stop());
}

void print_run(const problem::TestResult& result, const runner::RunOutcome& outcome,
               const ExecOptions& options, const Runtime& runtime) {
    if (options.json) {
        json::object fields = judge::json_of(result);
        const runner::RunResult& run = outcome.result;
        const bool ran = result.verdict != problem::Verdict::CE;
        for (const char* only_for_tests : {"cached", "measurements", "score"}) fields.erase(only_for_tests);
        fields["sandbox"] = json_of(runtime.sandbox());
        fields["exit_status"] =
            ran && run.ending == runner::Ending::exited ? json::value(run.code) : json::value();
        fields["signal"] =
            ran && run.ending == runner::Ending::signalled ? json::value(run.code) : json::value();
        fields["stdout"] = json_text(outcome.output.view());
        fields["stderr"] = json_text(outcome.errors.view());
        return print(json_document(fields));
    }
    const Style style = Style::for_stream(STDERR_FILENO);
    const bool succeeded = result.verdict == problem::Verdict::AC;
    if (succeeded && options.quiet) return;
    const std::string usage = fmt::format("{} CPU, {} wall, {}", format_time(result.cpu),
                                          format_time(result.wall), format_size(result.memory));
    const std::string text = result.verdict == problem::Verdict::CE ? result.message
                             : succeeded                            ? usage
                                         : fmt::format("{} ({})", result.message, usage);
    print_aside(style.line(succeeded ? "OK" : to_string(result.verdict), judge::tone_of(result.verdict)) +
                style.block(text, "  "));
}

Status run_built(const runner::Build& build, const runner::ToolLimits& usual, const Blob& input,
                 const ExecOptions& options, Runtime& runtime) {
    problem::TestResult result{0, "", problem::Verdict::CE};
    runner::ActionResult outcome;
    if (build.program) {
        problem::Limits chosen{usual.time, usual.memory};
        options.limits.apply_to(chosen);
        const runner::ToolLimits limits{chosen.time, chosen.memory, usual.output};
        Words arguments = options.arguments;
        arguments.insert(arguments.end(), options.verbatim.begin(), options.verbatim.end());
        runner::Action action = build.program->action(limits, arguments);
        action.request.input = input;
        if (!options.files.empty()) action.request.files = Blob(pack(read_tree(options.files)));
        action.request.pass_streams = !options.json;
        // Someone who types the input needs more time than a judge allows.
        if (!options.json && ::isatty(STDIN_FILENO) != 0)
            action.request.command.limits.wall += std::chrono::hours(1);
        outcome = {{runtime.context().executor.run_once(action.request, runtime.stop())}};
        result = judge::assess(*build.program, outcome, limits);
    } else {
        result.message = build.message;
    }
    result.name = options.program;
    print_run(result, outcome, options, runtime);
    return result.verdict == problem::Verdict::AC ? Status::done : Status::found_something;
}

Status exec_command(const ExecOptions& options) {
    // With --json, the program's streams become fields, so that standard output holds one object.
    const Blob input = options.json && ::isatty(STDIN_FILENO) == 0 ? Blob::read(STDIN_FILENO) : Blob();
    Runtime runtime(options.runtime);
    if (options.problem.empty())
        return run_built(build_program(options, runtime), {problem::Limits().time, problem::Limits().memory},
                         input, options, runtime);

    Diagnostics warnings;
    const std::string& name = options.program;
    const problem::Package package = problem::load_package(options.problem, warnings, {.are_needed = false});
    refuse_exercise(package, "has no programs of its own", "leave out --problem");
    authoring::PackagePrograms programs(package, runtime.context());
    return run_built({programs.program(package.program_called(name), runtime.stop())}, programs.limits(),
                     input, options, runtime);
}

}  // namespace

void declare_exec(const Subcommand& program) {
    const auto [command, options] =
        program.add("exec", "Run one program under limits, on this terminal's streams", exec_command);
    command.one("PROGRAM", options.program, "A source file, a folder, a zip or an executable");
    command.many("ARG", options.arguments, "The program's arguments, after --");
    command.value("--problem", "PROBLEM", options.problem,
                  "Run one of this problem's own programs, as generate does");
    command.value("--files", "FOLDER", options.files, "Copy this folder's files into the working folder")
        .must_be_folder();
    add_limit_flags(command, options.limits);
    add_language_flags(command, options.language);
    add_sandbox_flags(command, options.runtime.host);
}

}  // namespace grader::cli
