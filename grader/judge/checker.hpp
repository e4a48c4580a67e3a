#pragma once

#include "judge/feedback.hpp"
#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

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

    Checker(const problem::Problem& problem, runner::Executor& executor, runner::Languages& languages,
            const std::stop_token& stop, bool uses_cache = true);

    /// With the problem's checkers, or with the default output validator.
    Feedback check(const problem::TestCase& test, const Texts& texts, const std::stop_token& stop) const;

    /// Makes the interactor the action's partner.
    void add_interactor(runner::Action& action, const problem::TestCase& test, const Texts& texts) const;
    Feedback check_interaction(const problem::TestCase& test, Texts texts,
                               const runner::RunOutcome& interactor, const std::stop_token& stop) const;

    /// What a testlib interactor wrote down for the checker.
    static Blob notes_of(const runner::RunOutcome& interactor);
    Feedback check_source(const problem::TestCase& test, const runner::Submission& submission,
                          const std::stop_token& stop) const;
    problem::Grade grade(const problem::TestGroup& group, std::span<const problem::Grade> parts,
                         const std::stop_token& stop) const;

    /// Unset where the test has no score of its own.
    std::optional<Rational> score(std::size_t test, const Feedback& feedback) const;

private:
    runner::Action action_for(const runner::Program& program, const problem::TestCase& test,
                              const Texts& texts) const;
    Feedback with_points_weighed(const problem::TestCase& test, Feedback feedback) const;

    const problem::Problem& problem_;
    runner::Executor& executor_;
    bool uses_cache_;
    std::vector<runner::Program> checkers_;
    std::optional<runner::Program> interactor_;
    std::optional<runner::Program> static_validator_;
    std::optional<runner::Program> grader_;
    std::vector<std::optional<Rational>> max_scores_;
};

}  // namespace grader::judge
