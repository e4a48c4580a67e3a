#include "judge/assess.hpp"

#include <algorithm>
#include <cerrno>

#include "base/display.hpp"
#include "base/text.hpp"
#include "runner/language/source_encoding.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t shown_error_lines = 12;

problem::Verdict verdict_of(runner::Ending ending) {
    switch (ending) {
        case runner::Ending::cpu_limit:
        case runner::Ending::wall_limit: return problem::Verdict::TLE;
        case runner::Ending::memory_limit: return problem::Verdict::MLE;
        case runner::Ending::output_limit: return problem::Verdict::OLE;
        default: return problem::Verdict::RTE;
    }
}

void blame_memory(const runner::ToolLimits& limits, problem::TestResult& result) {
    result.verdict = problem::Verdict::MLE;
    result.message = "asked for more than the memory limit of " + format_size(limits.memory);
}

}  // namespace

problem::TestResult assess(const runner::Program& program, const runner::ActionResult& outcome,
                           const runner::ToolLimits& limits) {
    runner::RunResult run = outcome.result;
    // A failure to start a language's runtime, such as python3, is a judge error, and so is a lack of system
    // resources. Any other failure to start the submission's own executable is an RTE, because the file may
    // be a library, or built for another machine.
    const bool is_own_file =
        program.toolchain == nullptr || program.toolchain->recipe->run.front().starts_with("./");
    const bool lacks_resources = run.code == ENOMEM || run.code == EAGAIN || run.code == ENFILE;
    if (run.ending == runner::Ending::cannot_start && (!is_own_file || lacks_resources)) {
        throw std::runtime_error(program.name + " " + runner::describe_ending(run, limits));
    }
    problem::TestResult result{0,        "",         problem::Verdict::AC, run.cpu,
                               run.wall, run.memory, outcome.cached,       outcome.measurements};
    result.was_disturbed = !runner::is_repeatable(run);
    result.was_under_load = outcome.had_outside_load;
    if (run.ended_by_itself() && run.cpu > limits.time) run.ending = runner::Ending::cpu_limit;
    if (run.exited_with(0)) return result;

    result.verdict = verdict_of(run.ending);
    result.message = runner::describe_ending(run, limits);
    result.was_idle = run.ending == runner::Ending::wall_limit;
    if (result.verdict != problem::Verdict::RTE) return result;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    if (const std::string errors = last_lines(outcome.errors.view(), shown_error_lines); !errors.empty()) {
        result.message += "\n" + errors;
    }
    return result;
}

void explain_by_errors(const runner::Program& program, const runner::RunOutcome& outcome,
                       const runner::ToolLimits& limits, problem::TestResult& result) {
    const std::string errors = last_lines(outcome.errors.view(), shown_error_lines);
    if (errors.empty()) return;
    if (program.failed_to_allocate(outcome, limits.memory)) blame_memory(limits, result);
    result.excerpts.push_back({"end of stderr", errors});
}

void add_after_summary(problem::TestResult& result, const std::string& note) {
    const std::size_t end_of_summary = std::min(result.message.find('\n'), result.message.size());
    result.message.insert(end_of_summary, result.message.empty() ? note : "\n" + note);
}

void name_assumed_encoding(problem::Judgement& judgement, const runner::Submission& submission,
                           const runner::Languages& languages) {
    const auto failed = std::ranges::find_if(judgement.tests, [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    });
    const runner::Recipe* recipe = languages.find_recipe(judgement.language);
    if (recipe == nullptr || (failed == judgement.tests.end() && judgement.verdict != problem::Verdict::CE))
        return;
    const std::string doubt = runner::doubt_about_encoding(submission, *recipe);
    if (doubt.empty()) return;
    judgement.message += (judgement.message.empty() ? "hint: " : "\nhint: ") + doubt;
    if (failed != judgement.tests.end()) add_after_summary(*failed, "hint: " + doubt);
}

}  // namespace grader::judge
