#include "authoring/stress/oracle.hpp"

#include <algorithm>

#include "base/checked_value.hpp"

namespace grader::authoring {
namespace {

runner::Submission reference_of(const problem::Package& package) {
    if (package.reference) return package.reference->read();
    throw InputError(package.root, "has no accepted submission to compare with",
                     "add one in submissions/accepted, or give one with --solution");
}

}  // namespace

Oracle::Oracle(const problem::Package& package, const judge::JudgeContext& context,
               const std::stop_token& stop)
    : programs_(package, context, /*runs_use_cache=*/false),
      checker_(package.problem, context.executor, context.languages, stop, /*uses_cache=*/false),
      reference_(build(reference_of(package), stop)) {
    programs_.program(checked_value(package.reference), stop);
    can_validate_ = validate({problem().tests.size() - 1}, stop).was_checked;
}

Candidate Oracle::build(runner::Submission submission, const std::stop_token& stop) const {
    runner::Languages& languages = programs_.context().languages;
    submission.language = languages.detect(submission);
    runner::Build built =
        judge::build_submission(problem(), submission, runner::KeptBuilds::all, languages, stop);
    if (!built.program) throw InputError(submission.name, built.message);
    return {std::move(submission), std::move(*built.program)};
}

std::optional<Case> Oracle::generate(const problem::GeneratorCall& call, std::size_t like,
                                     const std::stop_token& stop, ProgramRun& failure) {
    // The time is limited, because arguments that a generator was not meant for can keep it searching for
    // ever.
    const Duration time = std::max<Duration>(std::chrono::seconds(5), 2 * problem().limits.time);
    ProgramRun run = programs_.generate(call, 0, stop, time);
    if (!run.succeeded()) {
        failure = std::move(run);
        return std::nullopt;
    }
    const std::optional<Blob> answer = run.written("testcase.ans");
    return Case{like, run.output, answer.value_or(Blob()), answer.has_value(), run.command(), call};
}

Validation Oracle::validate(const Case& trial, const std::stop_token& stop) {
    Diagnostics not_run;
    return validate_input(programs_, problem().tests[trial.like], trial.input, not_run, stop);
}

std::optional<ProgramRun> Oracle::solve(Case& trial, const std::stop_token& stop) {
    if (trial.has_own_answer || !programs_.package().conventions.solution_makes_answers) return std::nullopt;
    ProgramRun run =
        programs_.solve(checked_value(programs_.package().reference), problem().tests[trial.like],
                        trial.input, stop, 2 * problem().limits.time);
    trial.answer = run.output;
    return run.succeeded() ? std::nullopt : std::optional(std::move(run));
}

judge::TestRunner::Attempt Oracle::run(const Candidate& candidate, const Case& trial,
                                       const std::stop_token& stop) const {
    judge::TestRunner runner({problem(), candidate.submission, candidate.program, checker_, policy_,
                              programs_.context().executor});
    return runner.run_like(trial.like, trial.input, trial.answer, stop);
}

std::optional<problem::TestResult> Oracle::fault_of_reference(const Case& trial,
                                                              const std::stop_token& stop) const {
    if (problem().compares_by_default()) return std::nullopt;
    problem::TestResult result = run(reference_, trial, stop).result;
    // A TLE is not a fault, because the reference may be a slow solution that was chosen for being plainly
    // right.
    if (result.verdict == problem::Verdict::AC ||
        (result.verdict == problem::Verdict::TLE && !problem().interactor))
        return std::nullopt;
    return result;
}

}  // namespace grader::authoring
