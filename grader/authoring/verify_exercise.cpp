#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "authoring/exercise.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "problem/scoring.hpp"

namespace grader::authoring {
namespace {

/// The solution runs this often besides its first run, without the cache.
constexpr std::size_t repeats_for_flakiness = 2;

void report_flaky_tests(const problem::Package& package, const std::vector<problem::Judgement>& runs,
                        Diagnostics& findings) {
    std::map<std::string, const problem::TestResult*> first_results;
    for (const problem::Judgement& judgement : runs) {
        if (judgement.has_judge_error()) throw std::runtime_error(judgement.message);
        for (const problem::TestResult& test : judgement.tests) {
            const problem::TestResult*& first = first_results.emplace(test.name, &test).first->second;
            if (first == nullptr || (first->verdict == test.verdict && first->score == test.score)) continue;
            const problem::TestResult& worse = test.verdict != problem::Verdict::AC ? test : *first;
            findings.error(package.exercise_plan.file, 0,
                           fmt::format("{} is flaky: the solution's result changes from run to run\n{}",
                                       test.name, worse.message),
                           "give its random numbers a seed, and keep the clock out of it");
            first = nullptr;
        }
    }
}

/// Returns how an example departs from what its folder promises.
std::optional<std::string> surprise_of(const problem::Example& example, const problem::Judgement& judgement,
                                       const problem::Problem& problem) {
    const bool has_full_points = judgement.score && judgement.score == problem::best_score_of(problem);
    const bool has_run = judgement.verdict != problem::Verdict::CE && !judgement.has_judge_error();
    if (example.is_accepted || !has_run || !judgement.score)
        return problem::shortfall(checked_value(example.expectation), judgement);
    return has_full_points ? std::optional<std::string>("it should lose points, but gets them all")
                           : std::nullopt;
}

}  // namespace

void verify_exercise(const problem::Package& package, const judge::Policy& policy,
                     judge::ProblemReport& report, const judge::JudgeContext& context,
                     judge::Observer& observer, const std::stop_token& stop) {
    const problem::Problem& problem = package.problem;
    Diagnostics findings;
    for (const Diagnostic& remark : package.remarks) findings.add(remark);
    std::vector<runner::Submission> submissions;
    submissions.reserve(package.examples.size() + repeats_for_flakiness);
    for (const problem::Example& example : package.examples) submissions.push_back(example.source.read());
    std::vector<judge::Policy> policies(submissions.size(), policy);
    if (package.reference) {
        submissions.insert(submissions.end(), repeats_for_flakiness, package.reference->read());
        // A run that is made alone has a JVM of its own, and so new random seeds.
        policies.insert(policies.end(), repeats_for_flakiness,
                        {.rerun = true, .only = policy.only, .needs_quiet_machine = true});
    } else {
        findings.warning(package.root, 0, "has no solution, so its cases are not checked",
                         "add one in solution/");
    }
    std::vector<problem::Judgement> judgements =
        judge::judge_all(problem, submissions, policies, context, observer, stop);

    std::vector<problem::Judgement> of_solution(judgements.begin() + std::ssize(package.examples),
                                                judgements.end());
    for (std::size_t index = 0; index < package.examples.size(); ++index) {
        const problem::Example& example = package.examples[index];
        if (example.is_accepted) of_solution.push_back(judgements[index]);
        judge::SubmissionReport& entry = report.submissions.emplace_back(
            judge::SubmissionReport{example.source.name, std::move(judgements[index])});
        // The test that a wrong solution is meant to fail may not be selected.
        if (!example.is_accepted && !policy.only.empty()) continue;
        const std::optional<std::string> surprise = surprise_of(example, entry.judgement, problem);
        if (surprise && package.exercise_plan.starter_may_pass && !example.is_accepted &&
            entry.judgement.verdict == problem::Verdict::AC) {
            findings.warning(package.root, 0, "its starter code already passes every test",
                             "mark the quality of the code by hand");
            continue;
        }
        entry.as_expected = !surprise;
        entry.surprise = surprise.value_or("");
    }
    report_flaky_tests(package, of_solution, findings);
    for (const Diagnostic& finding : problem::as_user_knows_them(findings.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader::authoring
