#include "authoring/time_limit.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/examples.hpp"

namespace grader::authoring {
namespace {

constexpr Duration provisional_limit = std::chrono::seconds(60);

/// Returns the submission's longest time on the rule's tests. Returns nothing if it idles or never ends,
/// because that says nothing about its speed.
std::optional<Duration> time_needed(const problem::Rule& rule, const problem::Judgement& judgement) {
    std::optional<Duration> longest;
    for (const problem::TestResult& test : judgement.tests) {
        if (!rule.covers(test.name)) continue;
        if (test.verdict == problem::Verdict::TLE && (test.cpu >= provisional_limit || test.was_idle))
            return std::nullopt;
        longest = std::max(longest.value_or(Duration()), test.cpu);
    }
    return longest;
}

Duration limit_for(Duration slowest, const problem::Timing& timing) {
    const double steps = std::ceil(to_seconds(slowest) * timing.lower_margin / to_seconds(timing.resolution));
    return timing.resolution * std::max(1L, std::lround(steps));
}

/// Returns the example's index and the test that took the time of `slowest`.
std::pair<std::size_t, problem::TestResult*> source_of_time(
    const judge::TimedExample& slowest, const std::vector<LabelledSubmission>& examples,
    std::map<std::size_t, problem::Judgement>& judgements) {
    for (auto& [index, judgement] : judgements) {
        const auto test = std::ranges::find(judgement.tests, slowest.time, &problem::TestResult::cpu);
        if (examples[index].submission.name == slowest.name && test != judgement.tests.end())
            return {index, &*test};
    }
    throw std::logic_error("no test took the slowest time");
}

}  // namespace

bool LabelledSubmission::bounds(problem::Bound bound) const {
    return expectation &&
           std::ranges::count(expectation->rules, bound, &problem::Rule::bound_on_time_limit) > 0;
}

std::vector<LabelledSubmission> read_labelled_submissions(const problem::Package& package,
                                                          const runner::Languages& languages,
                                                          Diagnostics& findings) {
    std::vector<LabelledSubmission> examples;
    for (const problem::Example& example : package.examples) {
        try {
            runner::Submission submission = example.source.read();
            const std::string language = judge::language_of(package.problem, submission, languages);
            if (language == runner::executable_language && example.source.language.empty() &&
                is_elf(submission.files.front().content)) {
                throw InputError("", "is a built program, not a source");
            }
            examples.push_back({submission, problem::expectation_with_tags(example, submission, findings),
                                example.is_accepted});
        } catch (const InputError& error) {
            findings.warning(example.source.paths.front(), 0,
                             "was not judged: it " + error.diagnostics().front().message);
        }
    }
    return examples;
}

std::map<std::size_t, problem::Judgement> judge_examples(const problem::Problem& problem,
                                                         const std::vector<LabelledSubmission>& examples,
                                                         const std::map<std::size_t, judge::Policy>& policies,
                                                         const judge::JudgeContext& context,
                                                         judge::Observer& observer,
                                                         const std::stop_token& stop) {
    std::vector<runner::Submission> submissions;
    std::vector<judge::Policy> in_order;
    for (const auto& [index, policy] : policies) {
        submissions.push_back(examples[index].submission);
        in_order.push_back(policy);
    }
    std::vector<problem::Judgement> judged =
        judge::judge_all(problem, submissions, in_order, context, observer, stop);
    std::map<std::size_t, problem::Judgement> judgements;
    for (const auto& [index, policy] : policies)
        judgements.emplace(index, std::move(judged[judgements.size()]));
    return judgements;
}

std::map<std::size_t, problem::Judgement> derive_time_limit(
    problem::Problem& problem, const problem::Timing& timing, const std::vector<LabelledSubmission>& examples,
    const judge::Policy& policy, const judge::JudgeContext& context, judge::Observer& observer,
    const std::stop_token& stop) {
    std::map<std::size_t, judge::Policy> policies;
    for (std::size_t index = 0; index < examples.size(); ++index) {
        if (!examples[index].bounds(problem::Bound::lower)) continue;
        judge::Policy& own = policies[index] = {.all_tests = true, .rerun = policy.rerun};
        // Only the tests that must pass are run. Each test on which the example is meant to be too slow would
        // take the whole provisional limit.
        for (const problem::Rule& rule : checked_value(examples[index].expectation).rules) {
            if (rule.bound_on_time_limit() == problem::Bound::lower) own.only.push_back(rule.tests);
        }
        if (std::ranges::count(own.only, "") > 0) own.only.clear();
    }
    const Duration fallback = std::exchange(problem.limits.time, provisional_limit);
    std::map<std::size_t, problem::Judgement> judgements =
        judge_examples(problem, examples, policies, context, observer, stop);
    // Load may have stretched any of these times, now or when it was cached. So the test that decides the
    // limit is timed again alone, until a test needs that limit even then.
    Duration limit = fallback;
    while (const auto slowest = time_margins(examples, judgements, timing).slowest_passing) {
        limit = limit_for(slowest->time, timing);
        if (limit == timing.resolution) break;
        const auto [index, test] = source_of_time(*slowest, examples, judgements);
        const judge::Policy alone{
            .all_tests = true, .rerun = policy.rerun, .only = {test->name}, .needs_quiet_machine = true};
        const auto again = judge_examples(problem, examples, {{index, alone}}, context, observer, stop);
        for (const problem::TestResult& result : again.at(index).tests) {
            if (result.index == test->index && result.verdict == test->verdict)
                test->cpu = std::min(test->cpu, result.cpu);
        }
        if (limit_for(test->cpu, timing) == limit) break;
    }
    problem.limits.time = limit;
    std::erase_if(judgements, [&](const auto& entry) {
        const bool saw_all_tests = policies[entry.first].only.empty() && policy.only.empty();
        return !saw_all_tests || entry.second.longest_time() > problem.limits.time;
    });
    return judgements;
}

judge::TimeMargins time_margins(const std::vector<LabelledSubmission>& examples,
                                const std::map<std::size_t, problem::Judgement>& judgements,
                                const problem::Timing& timing) {
    judge::TimeMargins margins{!timing.is_given, timing.lower_margin, timing.upper_margin};
    std::optional<judge::TimedExample>& slowest = margins.slowest_passing;
    std::optional<judge::TimedExample>& fastest = margins.fastest_too_slow;
    for (const auto& [index, judgement] : judgements) {
        const problem::Expectation expectation = examples[index].expectation.value_or(problem::Expectation());
        for (const problem::Rule& rule : expectation.rules) {
            const std::optional<Duration> time = time_needed(rule, judgement);
            if (!time) continue;
            const judge::TimedExample timed{examples[index].submission.name, *time};
            const problem::Bound bound = rule.bound_on_time_limit();
            if (bound == problem::Bound::lower && (!slowest || timed.time > slowest->time)) slowest = timed;
            if (bound == problem::Bound::upper && (!fastest || timed.time < fastest->time)) fastest = timed;
        }
    }
    return margins;
}

}  // namespace grader::authoring
