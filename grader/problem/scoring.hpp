// This file decides which tests need to run, and what their results add up to.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "problem/judgement.hpp"
#include "problem/legacy_grading.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

/// Determines which tests can still change the outcome. Only the failure of an earlier test, or of a required
/// group, makes a test needless. So the judgement does not depend on the order in which the failures come in.
class TestSchedule {
public:
    explicit TestSchedule(const Problem& problem);

    void record_failure(std::size_t test);
    bool is_needed(std::size_t test) const;

private:
    struct Failures {
        /// These are the indices of the first failed test anywhere beneath the group, and of the first one
        /// directly in it.
        std::size_t beneath;
        std::size_t directly;
    };

    bool lacks_requirement(std::size_t group) const;

    const Problem& problem_;
    std::vector<Failures> first_failures_;
};

/// Returns the tolerance for comparing scores. Checkers and custom graders compute in doubles, and cannot
/// print 1/3 exactly.
inline Rational score_slack() {
    return Rational(1) / 1'000'000;
}

/// Returns the most that each test can score. An entry is unset if that is unbounded, or the test has no
/// score.
std::vector<std::optional<Rational>> max_test_scores(const Problem& problem);

/// Returns the most that a submission can score, or nothing if that is unbounded or only the problem's
/// programs know it.
std::optional<Rational> best_score_of(const Problem& problem);

/// Runs a problem's custom grader, which combines the results in a group.
using CustomGrader = std::function<Grade(const TestGroup& group, std::span<const Grade> parts)>;

/// Returns each group's result. The first result is the root's, and so the submission's. A test without a
/// result counts as failed. Except under the legacy ICPC format's scoring, a group's verdict is that of its
/// first failed test.
std::vector<GroupResult> grade_groups(const Problem& problem, const std::vector<TestResult>& results,
                                      const CustomGrader& custom = {});

}  // namespace grader::problem
