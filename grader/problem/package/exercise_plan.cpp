#include "problem/package/exercise_plan.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"

namespace grader::problem {
namespace {

/// Tests without any points share this many, which is what a pass-fail problem is worth.
constexpr int default_total = 100;

/// A pattern matches the whole name, or its end from any "::" or "." on. So "test_strike" matches
/// "bowling_test.py::BowlingTest::test_strike".
bool rule_matches(const TestRule& rule, const std::string& name) {
    // Brackets are part of the names of parametrised tests, so they stand for themselves.
    const std::string glob = replace_all(replace_all(rule.pattern, "\\", "\\\\"), "[", "\\[");
    return std::ranges::any_of(Words{glob, "*::" + glob, "*." + glob}, [&](const std::string& whole) {
        return ::fnmatch(whole.c_str(), name.c_str(), 0) == 0;
    });
}

void apply_rules(std::vector<ListedTest>& tests, const ExercisePlan& plan) {
    std::vector<std::vector<TestSettings*>> matched(plan.rules.size());
    for (ListedTest& test : tests) {
        const auto rule = std::ranges::find_if(
            plan.rules, [&](const TestRule& one) { return rule_matches(one, test.name); });
        if (rule != plan.rules.end())
            matched[static_cast<std::size_t>(rule - plan.rules.begin())].push_back(&test.settings);
    }
    Diagnostics faults;
    for (std::size_t index = 0; index < plan.rules.size(); ++index) {
        const TestRule& rule = plan.rules[index];
        const auto& [points, show, time_limit] = rule.settings;
        if (matched[index].empty() && (rule.pattern != "*" || points)) {
            faults.error(
                plan.file, rule.line, in_quotes(rule.pattern) + " is the first match of no test",
                "correct or remove the entry; a test is named like " + in_quotes(tests.front().name));
        }
        for (TestSettings* own : matched[index]) {
            if (points) own->points = *points / static_cast<std::int64_t>(matched[index].size());
            if (show) own->show = show;
            if (time_limit) own->time_limit = time_limit;
        }
    }
    faults.throw_if_errors();
}

}  // namespace

void set_exercise_tests(std::vector<ListedTest> tests, const ExercisePlan& plan, Problem& problem) {
    apply_rules(tests, plan);
    const bool has_points =
        std::ranges::any_of(tests, [](const ListedTest& test) { return test.settings.points.has_value(); });
    const Rational share = has_points ? 1 : Rational(default_total) / static_cast<std::int64_t>(tests.size());
    Exercise& exercise = checked_value(problem.exercise);
    exercise.tests.clear();
    problem.tests.clear();
    Rational total = 0;
    for (ListedTest& listed : tests) {
        const auto& [points, show, time_limit] = listed.settings;
        total = total + points.value_or(share);
        problem.tests.push_back({.name = listed.name,
                                 .input = DataFile(Blob()),
                                 .answer = DataFile(Blob()),
                                 .max_score = points.value_or(share),
                                 .show = show ? show : plan.show});
        if (time_limit) listed.test.time_limit = time_limit;
        exercise.tests.emplace(listed.name, std::move(listed.test));
    }
    if (total == 0) throw InputError(plan.file, "gives no test any points", "give points to at least one");
    problem.is_scored = true;
    problem.groups = {{.name = "", .aggregation = Aggregation::sum, .max_score = total}};
}

}  // namespace grader::problem
