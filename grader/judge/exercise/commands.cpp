#include "judge/exercise/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "judge/assess.hpp"
#include "judge/exercise/valgrind.hpp"
#include "judge/fault_reports.hpp"
#include "problem/compare/matchers.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t shown_case_lines = 12;
/// Bash adds this to the number of the signal that killed a command.
constexpr int status_after_signal = 128;
constexpr int highest_signal = 31;

std::string expected_status(const problem::CommandCase& command) {
    return command.min_status == command.max_status ? std::to_string(command.min_status)
                                                    : "a status other than 0";
}

/// Returns the result that follows from how the run ended, before any output is looked at.
problem::TestResult assess_status(const TaskContext& context, const problem::CommandCase& command,
                                  runner::ActionResult run, const runner::ToolLimits& limits) {
    int& status = run.result.code;
    const bool has_exited = run.result.ending == runner::Ending::exited;
    const bool is_expected = has_exited && status >= command.min_status && status <= command.max_status;
    // A crash must not pass for "a status other than 0".
    const bool has_crashed = has_exited && status > status_after_signal &&
                             status <= status_after_signal + highest_signal && command.min_status != status;
    if (has_crashed) {
        run.result.ending = runner::Ending::signalled;
        status -= status_after_signal;
    }
    const int own_status = status;
    const bool must_fail = has_exited && !has_crashed && command.min_status > 0;
    if (!has_crashed && (is_expected || must_fail)) status = 0;
    problem::TestResult result = assess(context.program, run, limits);
    if (result.verdict == problem::Verdict::AC && !is_expected) {
        result.verdict = problem::Verdict::WA;
        result.message =
            fmt::format("exited with status {}, where {} was expected", own_status, expected_status(command));
    }
    return result;
}

void check_outputs(const problem::CommandCase& command, const runner::RunOutcome& run,
                   problem::TestResult& result) {
    for (const problem::OutputCheck& check : command.checks) {
        const std::optional<std::string> output = subject_of(check, run);
        const std::optional<problem::Mismatch> mismatch =
            output ? problem::mismatch_of(check.matcher, *output) : problem::Mismatch{"was not written"};
        if (!mismatch) continue;
        result.verdict = problem::Verdict::WA;
        result.message = check.subject + " " + mismatch->message;
        if (mismatch->expected) result.excerpts.push_back({"expected", *mismatch->expected});
        if (output) result.excerpts.push_back({"got", mismatch->got});
        if (check.is_file || check.subject != "stderr") {
            if (const std::string errors = last_lines(run.errors.view(), shown_case_lines); !errors.empty())
                result.excerpts.push_back({"end of stderr", errors});
        }
        return;
    }
}

void show_command(const problem::CommandCase& command, problem::TestResult& result) {
    std::vector<problem::Excerpt> shown = {{"command", first_lines(command.run, shown_case_lines)}};
    if (!command.input.empty()) shown.push_back({"input", first_lines(command.input, shown_case_lines)});
    result.excerpts.insert(result.excerpts.begin(), shown.begin(), shown.end());
}

class CommandTask final : public ExerciseTask {
public:
    runner::Program build_files(const Builder& builder, const Files& handed) const override {
        return {"", Blob(pack(builder.run_build_command(handed))), &builder.toolchain};
    }

    std::vector<TestOutcome> run(const TaskContext& context, std::span<const problem::TestCase> tests,
                                 const std::stop_token& stop) const override {
        const problem::TestCase& test = tests.front();
        const problem::CommandCase& command = exercise_of(context.problem).tests.at(test.name).command;
        const runner::ToolLimits limits = limits_of_test(context.problem, test.name);
        const runner::ActionResult run = context.executor.run(action_for(context, test, {}), stop);
        problem::TestResult result = assess_status(context, command, run, limits);
        result.name = test.name;
        if (result.verdict == problem::Verdict::AC) check_outputs(command, run, result);
        if (result.verdict == problem::Verdict::AC && command.forbids_leaks)
            check_leaks(context, test.name, result, stop);
        if (result.verdict != problem::Verdict::AC) {
            if (!result.fault) result.fault = read_traceback(run.errors.view(), context.submission.files);
            if (result.fault) result.fault->details.clear();
            show_command(command, result);
            note_lacking_files(context, result);
        }
        return {{.result = std::move(result), .output = run.output}};
    }

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& /*texts*/) const override {
        const runner::ToolLimits limits = limits_of_test(context.problem, test.name);
        runner::Action action =
            action_of_case(context.program, exercise_of(context.problem).tests.at(test.name).command, limits);
        action.label += " on " + test.name;
        return as_timed_run(std::move(action), limits.time, context);
    }
};

}  // namespace

const ExerciseTask& command_task() {
    static const CommandTask task;
    return task;
}

runner::Action action_of_case(const runner::Program& program, const problem::CommandCase& command,
                              const runner::ToolLimits& limits) {
    runner::Action action = program.action(limits);
    action.request.command.arguments = bash_command(command.run);
    action.request.command.environment.push_back(program.toolchain->path_variable());
    action.request.input = Blob(command.input);
    action.request.writes_to_pipes = true;
    if (!command.files.empty()) action.request.files = Blob(pack(command.files));
    for (const problem::OutputCheck& check : command.checks) {
        std::string& collected = action.request.collect;
        if (check.is_file) collected = collected.empty() || collected == check.subject ? check.subject : ".";
    }
    return action;
}

std::optional<std::string> subject_of(const problem::OutputCheck& check, const runner::RunOutcome& run) {
    if (!check.is_file) return std::string((check.subject == "stdout" ? run.output : run.errors).view());
    const Files written = unpack(run.files.view());
    const File* file = find_file(written, check.subject);
    return file != nullptr ? std::optional(file->content) : std::nullopt;
}

}  // namespace grader::judge
