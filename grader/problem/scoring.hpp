// This file decides which tests need to run, and what their results add up to.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "problem/judgement.hpp"
#include "problem/legacy_grading.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

/// Tells which tests can still change the outcome. Only the failure of an earlier test, or of a required
/// group, makes a test needless. So the final answer does not depend on the order in which the failures come
/// in.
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

/// Returns how far a score may be off. Checkers and graders work in doubles, and cannot write a third
/// exactly.
inline Rational score_slack() {
    return Rational(1) / 1'000'000;
}

/// Returns the most that each test can score. An entry is unset if that is unbounded, or the test has no
/// score.
std::vector<std::optional<Rational>> max_test_scores(const Problem& problem);

/// Returns the most that a submission can score, or nothing if that is unbounded or only the problem's
/// programs know it.
std::optional<Rational> best_score_of(const Problem& problem);

/// Runs a problem's own grader.
using CustomGrader = std::function<Grade(const TestGroup& group, std::span<const Grade> parts)>;

/// Returns each group's result. The first result is the root's, and so the submission's. A test without a
/// result counts as failed. Except under the legacy format's scoring, a group's verdict is that of its first
/// failed test.
std::vector<GroupResult> grade_groups(const Problem& problem, const std::vector<TestResult>& results,
                                      const CustomGrader& custom = {});

}  // namespace grader::problem
