#include "problem/scoring.hpp"

#include <algorithm>
#include <map>

namespace grader::problem {
namespace {

/// Returns a group and all the groups above it.
std::vector<std::size_t> lineage(const Problem& problem, std::size_t group) {
    std::vector<std::size_t> groups;
    for (std::optional<std::size_t> at = group; at; at = problem.groups[*at].parent) groups.push_back(*at);
    return groups;
}

/// Returns, for each group, whether all of its tests were accepted and all the groups that it requires were
/// passed.
std::vector<bool> passed_groups(const Problem& problem, const std::vector<const TestResult*>& results) {
    std::vector<bool> passed(problem.groups.size(), true);
    const std::vector<std::optional<Rational>> most = max_test_scores(problem);
    // The loop repeats until nothing changes, because a group's tests may come before those of a group that
    // it requires.
    for (std::vector<bool> before; before != passed;) {
        before = passed;
        for (std::size_t test = 0; test < results.size(); ++test) {
            const std::vector<std::size_t> groups = lineage(problem, problem.tests[test].group);
            bool counts = results[test] != nullptr && results[test]->verdict == Verdict::AC;
            if (counts && problem.groups[groups.front()].passes_only_in_full)
                counts = results[test]->score >= most[test];
            for (const std::size_t group : groups) {
                for (const std::size_t required : problem.groups[group].required)
                    counts = counts && passed[required];
            }
            for (const std::size_t group : groups) passed[group] = passed[group] && counts;
        }
    }
    return passed;
}

Grade aggregate(const TestGroup& group, bool passed, const std::vector<Grade>& parts) {
    const std::vector<std::string> flags = {"first_error", group.aggregation == Aggregation::min   ? "min"
                                                           : group.aggregation == Aggregation::max ? "max"
                                                                                                   : "sum"};
    Grade grade = grade_by_default(parts, flags);
    if (group.aggregation == Aggregation::pass_fail) grade.score = passed ? group.max_score.value_or(0) : 0;
    if (const Rational most = group.max_score.value_or(0);
        group.aggregation == Aggregation::product && most > 0) {
        grade.score = most;
        for (const Grade& part : parts) grade.score = grade.score * part.score / most;
    }
    return grade;
}

Grade grade_legacy_group(const TestGroup& group, std::span<const Grade> parts, const CustomGrader& custom) {
    const auto failed =
        std::ranges::find_if(parts, [](const Grade& part) { return part.verdict != Verdict::AC; });
    const bool ignores_sample = std::ranges::count(group.legacy.flags, "ignore_sample") > 0;
    if (group.legacy.breaks_on_reject && !ignores_sample && failed != parts.end())
        parts = {parts.begin(), failed + 1};
    return group.legacy.is_custom && custom ? custom(group, parts)
                                            : grade_by_default(parts, group.legacy.flags);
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
        const bool breaks =
            aggregation == Aggregation::legacy && problem_.groups[group].legacy.breaks_on_reject;
        if ((aggregation == Aggregation::min || aggregation == Aggregation::product || breaks) &&
            first_failures_[group].directly < test)
            return false;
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
    // The tests without a maximum of their own share what the other tests leave of their group's maximum.
    std::vector<std::int64_t> sharers(problem.groups.size());
    std::vector<Rational> taken(problem.groups.size());
    for (const TestCase& test : problem.tests) {
        if (test.max_score) taken[test.group] = taken[test.group] + *test.max_score;
        sharers[test.group] += test.max_score ? 0 : 1;
    }
    std::vector<std::optional<Rational>> most;
    for (const TestCase& test : problem.tests) {
        const TestGroup& group = problem.groups[test.group];
        std::optional<Rational>& own = most.emplace_back(test.max_score);
        if (own || !group.max_score) continue;
        if (group.aggregation == Aggregation::sum)
            own = (*group.max_score - taken[test.group]) / sharers[test.group];
        if (group.aggregation == Aggregation::min || group.aggregation == Aggregation::product ||
            group.aggregation == Aggregation::max)
            own = group.max_score;
    }
    return most;
}

std::optional<Rational> best_score_of(const Problem& problem) {
    for (const TestGroup& group : problem.groups) {
        if (group.max_score && (!group.parent || group.name == "secret")) return group.max_score;
    }
    const std::vector<std::optional<Rational>> most = max_test_scores(problem);
    std::vector<TestResult> perfect;
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        const TestGroup& group = problem.groups[problem.tests[test].group];
        std::optional<Rational> score = group.aggregation == Aggregation::pass_fail ? 0 : most[test];
        if (group.aggregation == Aggregation::legacy && problem.compares_by_default() &&
            !problem.custom_grader)
            score = group.legacy.accept_score;
        if (!score) return std::nullopt;
        perfect.push_back({.index = test, .name = "", .verdict = Verdict::AC, .score = score});
    }
    return grade_groups(problem, perfect).front().score;
}

std::vector<GroupResult> grade_groups(const Problem& problem, const std::vector<TestResult>& results,
                                      const CustomGrader& custom) {
    std::vector<const TestResult*> by_test(problem.tests.size());
    for (const TestResult& result : results) by_test[result.index] = &result;
    const std::vector<bool> passed = passed_groups(problem, by_test);

    // Holds the grades of each group's tests and subgroups, ordered by the index of their first test.
    std::vector<std::map<std::size_t, Grade>> parts(problem.groups.size());
    for (const TestResult& result : results)
        parts[problem.tests[result.index].group][result.index] = {result.verdict, result.score.value_or(0)};
    std::vector<GroupResult> graded(problem.groups.size());
    for (std::size_t index = graded.size(); index-- > 0;) {
        const TestGroup& group = problem.groups[index];
        graded[index].name = group.name;
        std::vector<Grade> in_order;
        for (const auto& [position, grade] : parts[index]) in_order.push_back(grade);
        if (in_order.empty()) {
            // A group without results scores 0, and a parent that takes the minimum must still see that
            // score.
            if (group.parent && problem.groups[*group.parent].aggregation == Aggregation::min)
                parts[*group.parent][problem.tests.size()] = {};
            continue;
        }
        Grade grade = group.aggregation == Aggregation::legacy ? grade_legacy_group(group, in_order, custom)
                                                               : aggregate(group, passed[index], in_order);
        if (!std::ranges::all_of(group.required, [&](std::size_t required) { return passed[required]; }))
            grade.score = 0;
        graded[index] = {group.name, grade.verdict, grade.score};
        if (group.parent) parts[*group.parent][parts[index].begin()->first] = grade;
    }
    return graded;
}

}  // namespace grader::problem
