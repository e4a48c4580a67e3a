#include "judge/test_run.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr Bytes usual_output_limit = 8 * MiB;
constexpr std::size_t shown_error_lines = 12;
constexpr std::size_t shown_input_lines = 12;

Verdict verdict_of(Ending ending) {
    switch (ending) {
        case Ending::cpu_limit:
        case Ending::wall_limit: return Verdict::TLE;
        case Ending::memory_limit: return Verdict::MLE;
        case Ending::output_limit: return Verdict::OLE;
        default: return Verdict::RTE;
    }
}

Excerpt input_excerpt(std::string_view input) {
    const std::string start = first_lines(input, shown_input_lines);
    const bool is_whole = first_lines(input, shown_input_lines + 1) == start && input.size() <= 4 * KiB;
    return {is_whole ? "input" : "start of input", start};
}

void blame_memory(const ToolLimits& limits, TestResult& result) {
    result.verdict = Verdict::MLE;
    result.message = "asked for more than the memory limit of " + format_size(limits.memory);
}

/// A thread can die of an exception while the program goes on to exit with 0.
void explain_by_errors(const Program& program, const RunOutcome& outcome, const ToolLimits& limits,
                       TestResult& result) {
    const std::string errors = last_lines(outcome.errors.view(), shown_error_lines);
    if (errors.empty()) return;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    result.excerpts.push_back({"end of stderr", errors});
}

void note_remeasuring(TestResult& result) {
    if (result.measurements == 1) return;
    const std::string note = fmt::format(
        "the time was near the limit, so it was measured again with nothing else running; "
        "the best of {} runs counts",
        result.measurements);
    const std::size_t end_of_summary = std::min(result.message.find('\n'), result.message.size());
    result.message.insert(end_of_summary, result.message.empty() ? note : "\n" + note);
}

}  // namespace

TestResult assess(const Program& program, const ActionResult& outcome, const ToolLimits& limits) {
    RunResult run = outcome.result;
    // Our own builds always can; an executable that someone brought may be for another machine.
    if (run.ending == Ending::cannot_start && program.toolchain != nullptr) {
        throw std::runtime_error(program.name + " " + describe_ending(run, limits));
    }
    TestResult result{0,        "",         Verdict::AC,    run.cpu,
                      run.wall, run.memory, outcome.cached, outcome.measurements};
    if (run.ended_by_itself() && run.cpu > limits.time) run.ending = Ending::cpu_limit;
    if (run.exited_with(0)) return result;

    result.verdict = verdict_of(run.ending);
    result.message = describe_ending(run, limits);
    if (result.verdict != Verdict::RTE) return result;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    if (const std::string errors = last_lines(outcome.errors.view(), shown_error_lines); !errors.empty()) {
        result.message += "\n" + errors;
    }
    return result;
}

TestResult TestRun::run(std::size_t test, const std::stop_token& stop) const {
    const TestCase& data = problem.tests[test];
    TestResult result;
    try {
        const Blob input = data.input.read();
        const Blob answer = data.answer.read();
        // Rounded, so that a small change to an answer leaves the limit, and so the remembered run, as it is.
        const Bytes room_for_answer = std::max(usual_output_limit, std::bit_ceil(2 * answer.size()));
        const ToolLimits limits{problem.limits.time, problem.limits.memory,
                                problem.limits.output.value_or(room_for_answer)};

        Action action = program.action(limits, data.arguments);
        action.label += " on " + data.name;
        action.request.input = input;
        action.request.command.may_write = problem.allows_file_writing;
        action.time_limit = limits.time;
        action.reuse = !policy.rerun;
        const ActionResult outcome = executor.run(std::move(action), stop);

        result = assess(program, outcome, limits);
        if (result.verdict == Verdict::AC) checker.check(data, {input, answer, outcome.output}, result, stop);
        if (result.verdict == Verdict::WA) explain_by_errors(program, outcome, limits, result);
        if (result.verdict != Verdict::AC)
            result.excerpts.insert(result.excerpts.begin(), input_excerpt(input.view()));
        note_remeasuring(result);
    } catch (const std::exception& fault) {
        result.verdict = Verdict::JE;
        result.message = fault.what();
    }
    result.index = test;
    result.name = data.name;
    return result;
}

}  // namespace grader
