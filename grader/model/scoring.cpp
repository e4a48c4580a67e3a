#include "model/scoring.hpp"

#include <algorithm>

namespace grader {
namespace {

/// A group and those above it.
std::vector<std::size_t> lineage(const Problem& problem, std::size_t group) {
    std::vector<std::size_t> groups;
    for (std::optional<std::size_t> at = group; at; at = problem.groups[*at].parent) groups.push_back(*at);
    return groups;
}

/// For each group, whether all of its tests were accepted and all that it requires was passed.
std::vector<bool> passed_groups(const Problem& problem, const std::vector<const TestResult*>& results) {
    std::vector<bool> passed(problem.groups.size(), true);
    // What a group requires comes before it, and so is settled when its tests come up.
    for (std::size_t test = 0; test < results.size(); ++test) {
        const std::vector<std::size_t> groups = lineage(problem, problem.tests[test].group);
        bool counts = results[test] != nullptr && results[test]->verdict == Verdict::AC;
        for (const std::size_t group : groups) {
            for (const std::size_t required : problem.groups[group].required)
                counts = counts && passed[required];
        }
        for (const std::size_t group : groups) passed[group] = passed[group] && counts;
    }
    return passed;
}

Rational aggregate(const TestGroup& group, bool passed, const std::vector<Rational>& parts) {
    if (group.aggregation == Aggregation::pass_fail) return passed ? group.max_score.value_or(0) : 0;
    if (group.aggregation == Aggregation::min) return parts.empty() ? 0 : std::ranges::min(parts);
    Rational sum;
    for (const Rational& part : parts) sum = sum + part;
    return sum;
}

}  // namespace

TestSchedule::TestSchedule(const Problem& problem)
    : problem_(problem),
      first_failures_(problem.groups.size(), {problem.tests.size(), problem.tests.size()}) {}

void TestSchedule::record_failure(std::size_t test) {
    const std::size_t own = problem_.tests[test].group;
    first_failures_[own].directly = std::min(first_failures_[own].directly, test);
    for (const std::size_t group : lineage(problem_, own)) {
        first_failures_[group].beneath = std::min(first_failures_[group].beneath, test);
    }
}

bool TestSchedule::is_needed(std::size_t test) const {
    const std::size_t own = problem_.tests[test].group;
    for (const std::size_t group : lineage(problem_, own)) {
        const Aggregation aggregation = problem_.groups[group].aggregation;
        if (aggregation == Aggregation::pass_fail && first_failures_[group].beneath < test) return false;
        if (aggregation == Aggregation::min && first_failures_[group].directly < test) return false;
    }
    return !lacks_requirement(own);
}

bool TestSchedule::lacks_requirement(std::size_t group) const {
    std::vector<bool> seen(problem_.groups.size());
    for (std::vector<std::size_t> pending = lineage(problem_, group); !pending.empty();) {
        const std::size_t next = pending.back();
        pending.pop_back();
        for (const std::size_t required : problem_.groups[next].required) {
            if (first_failures_[required].beneath < problem_.tests.size()) return true;
            if (!seen[required]) pending.push_back(required);
            seen[required] = true;
        }
    }
    return false;
}

std::vector<std::optional<Rational>> max_test_scores(const Problem& problem) {
    std::vector<std::int64_t> counts(problem.groups.size());
    for (const TestCase& test : problem.tests) ++counts[test.group];
    std::vector<std::optional<Rational>> most(problem.groups.size());
    for (std::size_t index = 0; index < most.size(); ++index) {
        const TestGroup& group = problem.groups[index];
        if (group.aggregation == Aggregation::pass_fail || !group.max_score || counts[index] == 0) continue;
        most[index] =
            group.aggregation == Aggregation::sum ? *group.max_score / counts[index] : *group.max_score;
    }
    return most;
}

std::vector<Rational> group_scores(const Problem& problem, const std::vector<TestResult>& results) {
    std::vector<const TestResult*> by_test(problem.tests.size());
    for (const TestResult& result : results) by_test[result.index] = &result;
    const std::vector<bool> passed = passed_groups(problem, by_test);

    std::vector<std::vector<Rational>> parts(problem.groups.size());
    for (std::size_t test = 0; test < by_test.size(); ++test) {
        const bool accepted = by_test[test] != nullptr && by_test[test]->verdict == Verdict::AC;
        parts[problem.tests[test].group].push_back(accepted ? by_test[test]->score.value_or(0) : 0);
    }
    std::vector<Rational> scores(problem.groups.size());
    for (std::size_t index = scores.size(); index-- > 0;) {
        const TestGroup& group = problem.groups[index];
        if (std::ranges::all_of(group.required, [&](std::size_t required) { return passed[required]; })) {
            scores[index] = aggregate(group, passed[index], parts[index]);
        }
        if (group.parent) parts[*group.parent].push_back(scores[index]);
    }
    return scores;
}

Verdict overall_verdict(const Problem& problem, const std::vector<TestResult>& results) {
    // Having passed nothing is never being accepted.
    if (results.empty()) return Verdict::JE;
    if (problem.is_scored && std::ranges::count(results, Verdict::JE, &TestResult::verdict) > 0)
        return Verdict::JE;
    const auto failed =
        std::ranges::find_if(results, [](const TestResult& test) { return test.verdict != Verdict::AC; });
    return failed == results.end() ? Verdict::AC : failed->verdict;
}

}  // namespace grader
