#include "authoring/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/data_checks.hpp"
#include "authoring/exercise.hpp"
#include "authoring/time_limit.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/reports/summary.hpp"

namespace grader::authoring {
namespace {

void check_completeness(const problem::Package& package, Diagnostics& findings) {
    for (const Diagnostic& remark : package.remarks) findings.add(remark);
    const problem::Conventions& conventions = package.conventions;
    if (package.input_validators.empty() && !conventions.validator_place.empty())
        findings.warning(package.root, 0, "has no input validator, so its inputs are not checked",
                         "add one " + conventions.validator_place);
    if (std::ranges::none_of(package.examples, &problem::Example::is_accepted) &&
        !conventions.solution_place.empty()) {
        findings.warning(package.root, 0, "has no accepted submission, so its answers are not checked",
                         "add one " + conventions.solution_place);
    }
}

/// The .gitignore of `new problem` keeps data/secret out of git, which is right only for generated tests.
void check_unlisted_tests(const problem::Package& package, Diagnostics& findings) {
    const fs::path ignored = package.root / ".gitignore";
    if (!fs::exists(package.root / problem::generation_plan_file) || !fs::is_regular_file(ignored) ||
        !contains(read_file(ignored), "data/secret"))
        return;
    for (const problem::TestCase& test : package.problem.tests) {
        const auto recipe = package.plan.tests.find(test.name);
        if (test.name.starts_with("secret/") &&
            (recipe == package.plan.tests.end() || recipe->second.line == 0))
            findings.warning(package.input_path(test), 0,
                             "is not listed in generators.yaml, and .gitignore names its folder, so a clone "
                             "may lack this test",
                             "move it to generators/, and list it with \"copy:\"");
    }
}

void check_margins(const problem::Package& package, const judge::TimeMargins& margins, Duration limit,
                   Diagnostics& findings) {
    const auto& [derived, lower, upper, slowest, fastest] = margins;
    if (slowest && lower > 1 && slowest->time * lower > limit) {
        findings.warning(package.root, 0,
                         fmt::format("{} takes more than 1/{:g} of the time limit", slowest->name, lower),
                         "raise the limit");
    }
    if (fastest && upper > 1 && fastest->time < limit * upper) {
        findings.warning(package.root, 0,
                         fmt::format("{} takes less than {:g} times the time limit", fastest->name, upper),
                         "add a harder test, or lower the limit");
    }
}

/// Returns the name of the failed test if there is exactly one, and "" otherwise.
std::string only_failed_test(const problem::Judgement& judgement) {
    const auto is_failed = [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    };
    return std::ranges::count_if(judgement.tests, is_failed) == 1
               ? std::ranges::find_if(judgement.tests, is_failed)->name
               : "";
}

/// Returns a policy for each example that has no judgement yet.
std::map<std::size_t, judge::Policy> policies_for(const std::vector<LabelledSubmission>& examples,
                                                  const std::map<std::size_t, problem::Judgement>& judgements,
                                                  const judge::Policy& common, Duration too_slow) {
    std::map<std::size_t, judge::Policy> policies;
    for (std::size_t index = 0; index < examples.size(); ++index) {
        if (judgements.contains(index)) continue;
        const std::optional<problem::Expectation>& expectation = examples[index].expectation;
        judge::Policy& own = policies[index] = common;
        if (expectation && !expectation->needs_every_test) {
            own.sought = expectation->rules;
            continue;
        }
        // A label that names no final verdict is about every test, so all tests are run.
        if (expectation && expectation->final_verdicts.empty() && !expectation->rules.empty())
            own.all_tests = true;
        own.wants_second_failure = expectation && !examples[index].is_accepted;
        if (examples[index].bounds(problem::Bound::upper)) own.watch_for = too_slow;
    }
    return policies;
}

}  // namespace

void verify(const problem::Package& package, judge::Policy policy, judge::ProblemReport& report,
            const judge::JudgeContext& context, judge::Observer& observer, const std::stop_token& stop) {
    if (package.problem.exercise) {
        verify_exercise(package, policy, report, context, observer, stop);
        return;
    }
    TestData data = prepare_test_data(
        package, {.validate = true, .selection = package.timing.is_given ? policy : judge::Policy()}, context,
        observer, stop);
    Diagnostics findings = data.findings;
    check_completeness(package, findings);
    check_unlisted_tests(package, findings);
    check_data(package, data, policy, findings, context, stop);

    const std::vector<LabelledSubmission> examples =
        read_labelled_submissions(package, context.languages, findings);
    std::map<std::size_t, problem::Judgement> judgements;
    if (!package.timing.is_given)
        judgements =
            derive_time_limit(data.problem, package.timing, examples, policy, context, observer, stop);
    const auto judge_the_rest = [&] {
        const Duration too_slow =
            std::chrono::ceil<Duration>(data.problem.limits.time * package.timing.upper_margin);
        judgements.merge(judge_examples(data.problem, examples,
                                        policies_for(examples, judgements, policy, too_slow), context,
                                        observer, stop));
    };
    judge_the_rest();
    // An example whose first failure is not the one that its label promises is judged again on all tests,
    // because it may still fail as labelled on a later one.
    std::erase_if(judgements, [&](const auto& entry) {
        const std::optional<problem::Expectation>& expectation = examples[entry.first].expectation;
        return expectation && !expectation->rules.empty() && entry.second.tests.size() < report.test_count &&
               !expectation->is_settled_by(entry.second);
    });
    policy.all_tests = true;
    judge_the_rest();

    report.limits = data.problem.limits;
    report.margins = time_margins(examples, judgements, package.timing);
    if (policy.only.empty()) {
        check_margins(package, *report.margins, data.problem.limits.time, findings);
        report.unreached_bounds = data.unreached_bounds;
    }
    for (auto& [index, judgement] : judgements) {
        judge::SubmissionReport& entry = report.submissions.emplace_back(
            judge::SubmissionReport{examples[index].submission.name, std::move(judgement)});
        std::optional<problem::Expectation> expectation = examples[index].expectation;
        if (!expectation || entry.judgement.language_missing) continue;
        if (!policy.only.empty()) {
            // Only the permitted verdicts are checked, because the test that the example is meant to fail may
            // not be selected.
            for (problem::Rule& rule : expectation->rules) rule = {rule.permitted, {}, rule.tests};
            expectation = problem::Expectation{expectation->rules};
        }
        const std::optional<std::string> missed = problem::shortfall(*expectation, entry.judgement);
        entry.as_expected = !missed;
        entry.surprise = missed.value_or("");
        if (!missed && policy.only.empty() && expectation->needs_every_test)
            entry.only_failed_test = only_failed_test(entry.judgement);
    }
    const auto was_skipped = [](const judge::SubmissionReport& entry) {
        return entry.judgement.language_missing;
    };
    if (!judge::is_proved(report) && std::ranges::any_of(report.submissions, was_skipped))
        findings.warning(package.root, 0,
                         "has no solution that is accepted here, so its answers are not checked",
                         "install the language of one");
    for (const Diagnostic& finding : problem::as_user_knows_them(findings.all(), package.root, report.path))
        report.findings.add(finding);
}

}  // namespace grader::authoring
