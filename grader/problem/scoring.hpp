// Which tests need to run, and what their results add up to.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "problem/judgement.hpp"
#include "problem/legacy_grading.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

/// Tells which tests can still change the outcome. Only failures of earlier tests make a test needless, so
/// the answer in the end does not depend on the order in which the failures came in.
class TestSchedule {
public:
    explicit TestSchedule(const Problem& problem);

    void record_failure(std::size_t test);
    bool is_needed(std::size_t test) const;

private:
    struct Failures {
        /// The first failed test anywhere beneath the group, and directly in it.
        std::size_t beneath;
        std::size_t directly;
    };

    bool lacks_requirement(std::size_t group) const;

    const Problem& problem_;
    std::vector<Failures> first_failures_;
};

/// How far a score may be off, since checkers and graders work in doubles, and a third cannot be written.
inline Rational score_slack() {
    return Rational(1) / 1'000'000;
}

/// The most that each test can score. Unset where that is unbounded, or the test has no score.
std::vector<std::optional<Rational>> max_test_scores(const Problem& problem);

/// The most that a submission can score. Unset where that is unbounded, or only the problem's programs know.
std::optional<Rational> best_score_of(const Problem& problem);

/// Runs a problem's own grader.
using CustomGrader = std::function<Grade(const TestGroup& group, std::span<const Grade> parts)>;

/// Each group's result; the root's is the submission's. A test without a result counts as failed. Outside
/// the legacy format's scoring, a group's verdict is that of its first failed test.
std::vector<GroupResult> grade_groups(const Problem& problem, const std::vector<TestResult>& results,
                                      const CustomGrader& custom = {});

}  // namespace grader::problem
