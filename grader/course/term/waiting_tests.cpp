#include "course/term/waiting_tests.hpp"

#include <algorithm>

#include "base/checked_value.hpp"
#include "course/grading.hpp"
#include "judge/judge.hpp"
#include "problem/scoring.hpp"

namespace grader::course {
namespace {

bool is_waiting(const Task& task, const problem::TestCase& test, Release release) {
    const problem::Show wanted = task.feedback_policy.of(test);
    return wanted != problem::Show::nothing && release.level_of(wanted) == problem::Show::nothing;
}

/// Returns whether the test's score is simply added to the problem's score.
bool is_summed(const problem::Problem& problem, const problem::TestCase& test) {
    for (std::optional<std::size_t> index = test.group; index; index = problem.groups[*index].parent) {
        const problem::TestGroup& group = problem.groups[*index];
        if (group.aggregation != problem::Aggregation::sum || !group.required.empty()) return false;
    }
    return true;
}

/// Returns the points that each test is worth by itself. A waiting test is worth nothing.
std::vector<Rational> released_test_worths(const Task& task, Release release) {
    const problem::Problem& problem = task.problem;
    std::vector<Rational> worths(problem.tests.size(), Rational(0));
    if (!task.worth() || (problem.is_scored && task.best_score.value_or(0) <= 0)) return worths;
    const auto counts = [&](const problem::TestCase& test) { return earns_points(test, problem); };
    const Rational unit =
        checked_value(task.worth()) /
        (problem.is_scored ? checked_value(task.best_score) : std::ranges::count_if(problem.tests, counts));
    const auto most =
        problem.is_scored ? problem::max_test_scores(problem) : std::vector<std::optional<Rational>>();
    for (std::size_t index = 0; index < worths.size(); ++index) {
        const problem::TestCase& test = problem.tests[index];
        if (is_waiting(task, test, release) || !counts(test)) continue;
        if (!problem.is_scored) worths[index] = unit;
        if (problem.is_scored && is_summed(problem, test)) worths[index] = unit * most[index].value_or(0);
    }
    return worths;
}

problem::Judgement without_waiting_tests(const problem::Judgement& whole, const Task& task, Release release) {
    if (whole.verdict == problem::Verdict::CE) return whole;
    // The language is left out too, because a waiting test that is slow can make it PyPy.
    problem::Judgement judgement{.verdict = problem::Verdict::AC};
    for (const problem::TestResult& test : whole.tests) {
        if (!is_waiting(task, task.problem.tests[test.index], release)) judgement.tests.push_back(test);
    }
    // The judge looks for a fault in the samples first, so only there is the finding the same whatever else
    // fails.
    if (whole.fault) {
        const problem::TestCase& test = task.problem.tests[whole.fault->test];
        const judge::Policy first{.only = policy_for(task, false).shown_tests};
        if (first.selects(test) && !is_waiting(task, test, release)) judgement.fault = whole.fault;
    }
    return judgement;
}

}  // namespace

bool has_waiting_tests(const Task& task, Release release) {
    return std::ranges::any_of(
        task.problem.tests, [&](const problem::TestCase& test) { return is_waiting(task, test, release); });
}

void score_released_tests(TaskResult& result, const Task& task, const std::string& doubt, Release release) {
    if (!has_waiting_tests(task, release) || checked_value(result.judgement).has_judge_error())
        return score_task(result, task, doubt);
    // Only full points remove a doubt, and whether they are full is what must not be told.
    if (!doubt.empty()) {
        result = {GradingStatus::unclear, doubt};
        return;
    }
    result.judgement = without_waiting_tests(checked_value(result.judgement), task, release);
    result.failing_input.reset();
    const std::vector<Rational> worths = released_test_worths(task, release);
    Rational points = 0;
    for (const problem::TestResult& test : result.judgement->tests) {
        if (worths[test.index] == 0) continue;
        if (task.problem.is_scored) {
            points = points +
                     test.score.value_or(0) * checked_value(task.worth()) / checked_value(task.best_score);
        } else if (test.verdict == problem::Verdict::AC) {
            points = points + worths[test.index];
        }
    }
    result.points = points.rounded(point_decimals);
}

std::optional<Rational> released_worth(const Task& task, Release release) {
    if (!has_waiting_tests(task, release)) return task.worth();
    Rational sum = 0;
    for (const Rational& worth : released_test_worths(task, release)) sum = sum + worth;
    return sum.rounded(point_decimals);
}

StudentView view_of_released_tests(const Student& student, const StudentResult& result,
                                   const Assignment& assignment, Release release) {
    StudentView view = view_for(student, result, assignment, release);
    for (std::size_t index = 0; index < view.tasks.size(); ++index) {
        const Task& task = assignment.tasks[index];
        if (!has_waiting_tests(task, release)) continue;
        ShownTask& shown = view.tasks[index];
        shown.worth = released_worth(task, release);
        if (view.worth) view.worth = *view.worth - checked_value(task.worth()) + checked_value(shown.worth);
        shown.has_points_later = shown.worth == Rational(0) && shown.points == Rational(0);
        if (shown.has_points_later) shown.points.reset();
        shown.reasons = {"This leaves out points that come later, from hidden tests that count too."};
    }
    if (view.worth == Rational(0) && view.total == Rational(0)) view.total.reset();
    return view;
}

}  // namespace grader::course
