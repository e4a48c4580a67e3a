// This file mutates the solution of an exercise. An exercise has no inputs to generate, so a mutant that
// passes every test is reported as it is.
#include <algorithm>
#include <mutex>

#include "authoring/mutate/mutants.hpp"
#include "authoring/stress/deadline.hpp"
#include "base/checked_value.hpp"
#include "base/encoding.hpp"
#include "problem/package/wanted_files.hpp"

namespace grader::authoring {
namespace {

/// Many mutants loop for ever, so a mutant gets only this many times the solution's time, and a little more.
constexpr int mutant_slowdown = 10;
constexpr Duration mutant_grace = std::chrono::milliseconds(500);

/// Returns the problem on which a mutant is judged only up to its first failure, under tight time limits.
problem::Problem problem_for_mutants(problem::Problem problem, const problem::Judgement& original) {
    problem.is_scored = false;
    problem.groups = {problem::TestGroup{}};
    for (auto& [name, test] : checked_value(problem.exercise).tests)
        test.time_limit = std::min(test.time_limit.value_or(problem.limits.time),
                                   mutant_slowdown * original.longest_time() + mutant_grace);
    return problem;
}

}  // namespace

MutationReport mutate_exercise(const problem::Problem& problem, runner::Submission solution,
                               const judge::Policy& selection, Duration time,
                               const judge::JudgeContext& context, judge::Observer& observer,
                               const std::stop_token& stop) {
    judge::Observer unheard;
    const problem::Judgement original =
        judge::judge(problem, solution, {.only = selection.only}, context, unheard, stop);
    if (original.has_judge_error()) throw std::runtime_error(original.message);
    if (original.verdict != problem::Verdict::AC)
        throw InputError(solution.name, "fails even without a fault\n" + original.message,
                         "name a solution that passes");
    solution.files = problem::take_wanted_files(checked_value(problem.exercise), solution.files).files;
    for (File& file : solution.files) file.content = decode_unicode(file.content);
    solution.language = original.language;
    const std::vector<Mutation> mutations = mutations_in_turn(solution, context.languages);
    const problem::Problem strict = problem_for_mutants(problem, original);

    MutationReport report;
    report.possible = mutations.size();
    std::mutex mutex;
    observer.expect(mutations.size());
    within(time, stop, [&](std::stop_source& finished) {
        parallel_for(mutations.size(), context.executor.jobs(), [&](std::size_t index) {
            Mutant mutant = mutant_of(solution, mutations[index], observer);
            const problem::Judgement judgement = judge::judge(
                strict, mutant.source, {.only = selection.only, .uses_cache = false, .tests_at_once = 1},
                context, unheard, finished.get_token());
            if (judgement.has_judge_error()) throw std::runtime_error(judgement.message);
            const std::lock_guard lock(mutex);
            if (judgement.verdict == problem::Verdict::AC) {
                report.survivors.push_back(std::move(mutant.survivor));
            } else {
                ++(judgement.verdict == problem::Verdict::CE ? report.not_compiling : report.caught);
            }
            observer.advance(1);
        });
    });
    observer.advance(mutations.size() - report.tried());
    sort_survivors(report);
    return report;
}

}  // namespace grader::authoring
