#include "judge/assess.hpp"

#include <cerrno>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::size_t shown_error_lines = 12;

Verdict verdict_of(Ending ending) {
    switch (ending) {
        case Ending::cpu_limit:
        case Ending::wall_limit: return Verdict::TLE;
        case Ending::memory_limit: return Verdict::MLE;
        case Ending::output_limit: return Verdict::OLE;
        default: return Verdict::RTE;
    }
}

void blame_memory(const ToolLimits& limits, TestResult& result) {
    result.verdict = Verdict::MLE;
    result.message = "asked for more than the memory limit of " + format_size(limits.memory);
}

}  // namespace

TestResult assess(const Program& program, const ActionResult& outcome, const ToolLimits& limits) {
    RunResult run = outcome.result;
    // A toolchain's runtime can always start. What was built from a library's source is no program, though,
    // and an executable that someone brought may be for another machine.
    const bool is_own_file =
        program.toolchain == nullptr || program.toolchain->recipe->run.front().starts_with("./");
    const bool lacks_resources = run.code == ENOMEM || run.code == EAGAIN || run.code == ENFILE;
    if (run.ending == Ending::cannot_start && (!is_own_file || lacks_resources)) {
        throw std::runtime_error(program.name + " " + describe_ending(run, limits));
    }
    TestResult result{0,        "",         Verdict::AC,    run.cpu,
                      run.wall, run.memory, outcome.cached, outcome.measurements};
    result.was_disturbed = !is_repeatable(run);
    if (run.ended_by_itself() && run.cpu > limits.time) run.ending = Ending::cpu_limit;
    if (run.exited_with(0)) return result;

    result.verdict = verdict_of(run.ending);
    result.message = describe_ending(run, limits);
    result.was_idle = run.ending == Ending::wall_limit;
    if (result.verdict != Verdict::RTE) return result;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    if (const std::string errors = last_lines(outcome.errors.view(), shown_error_lines); !errors.empty()) {
        result.message += "\n" + errors;
    }
    return result;
}

void explain_by_errors(const Program& program, const RunOutcome& outcome, const ToolLimits& limits,
                       TestResult& result) {
    const std::string errors = last_lines(outcome.errors.view(), shown_error_lines);
    if (errors.empty()) return;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    result.excerpts.push_back({"end of stderr", errors});
}

}  // namespace grader
