#pragma once

#include "language/language.hpp"
#include "model/model.hpp"

namespace grader {

/// Decides whether an output is right, and what it scores: with the problem's own output validator, or
/// with the default one.
class Checker {
public:
    struct Texts {
        Blob input;
        Blob answer;
        Blob output;
    };

    /// Builds the problem's validator. Throws if that fails.
    Checker(const Problem& problem, Executor& executor, Languages& languages, const std::stop_token& stop);

    /// Sets the result's verdict, message and score. Throws if the validator breaks its rules.
    void check(const TestCase& test, const Texts& texts, TestResult& result,
               const std::stop_token& stop) const;

private:
    Files run_validator(const TestCase& test, const Texts& texts, TestResult& result,
                        const std::stop_token& stop) const;
    Rational score_of(const TestCase& test, const Files& feedback) const;

    const Problem& problem_;
    Executor& executor_;
    std::optional<Program> validator_;
    std::vector<std::optional<Rational>> max_scores_;
};

}  // namespace grader
