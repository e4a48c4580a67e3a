#pragma once

#include "judge/feedback.hpp"
#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader {

/// A problem's own programs for deciding on a submission, built and ready. Every call throws if one of them
/// breaks its rules, which is a judge error.
class Checker {
public:
    struct Texts {
        Blob input;
        Blob answer;
        Blob output{};
        /// What earlier passes left in the feedback folder.
        Files feedback{};
    };

    Checker(const Problem& problem, Executor& executor, Languages& languages, const std::stop_token& stop,
            bool uses_cache = true);

    /// With the problem's checkers, or with the default output validator.
    Feedback check(const TestCase& test, const Texts& texts, const std::stop_token& stop) const;

    /// Makes the interactor the action's partner.
    void add_interactor(Action& action, const TestCase& test, const Texts& texts) const;
    Feedback check_interaction(const TestCase& test, Texts texts, const RunOutcome& interactor,
                               const std::stop_token& stop) const;

    /// What a testlib interactor wrote down for the checker.
    static Blob notes_of(const RunOutcome& interactor);
    Feedback check_source(const TestCase& test, const Submission& submission,
                          const std::stop_token& stop) const;
    Grade grade(const TestGroup& group, std::span<const Grade> parts, const std::stop_token& stop) const;

    /// Unset where the test has no score of its own.
    std::optional<Rational> score(std::size_t test, const Feedback& feedback) const;

private:
    Action action_for(const Program& program, const TestCase& test, const Texts& texts) const;
    Feedback with_points_weighed(const TestCase& test, Feedback feedback) const;

    const Problem& problem_;
    Executor& executor_;
    bool uses_cache_;
    std::vector<Program> checkers_;
    std::optional<Program> interactor_;
    std::optional<Program> static_validator_;
    std::optional<Program> grader_;
    std::vector<std::optional<Rational>> max_scores_;
};

}  // namespace grader
