// Which tests need to run, and what their results add up to.
#pragma once

#include <optional>
#include <vector>

#include "model/judgement.hpp"
#include "model/problem.hpp"

namespace grader {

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

/// The most that each test can score, by its group. Unset where that is unbounded, or tests have no score.
std::vector<std::optional<Rational>> max_test_scores(const Problem& problem);

/// Each group's score; the root's is the submission's. A test without a result counts as failed.
std::vector<Rational> group_scores(const Problem& problem, const std::vector<TestResult>& results);

/// That of the first failed test. In a scored problem every test counts, so any judge error comes first.
Verdict overall_verdict(const Problem& problem, const std::vector<TestResult>& results);

}  // namespace grader
