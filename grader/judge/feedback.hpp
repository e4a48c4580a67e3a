// What a checker, interactor or static validator said, by the rules of its protocol.
#pragma once

#include "problem/model.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace grader::judge {

struct Feedback {
    /// AC or WA.
    problem::Verdict verdict = problem::Verdict::AC;
    std::string message{};
    std::vector<problem::Excerpt> excerpts{};
    /// At most one of these two.
    std::optional<Rational> score{};
    std::optional<Rational> multiplier{};
    /// The input of another pass, and the files that stay for it.
    std::optional<Blob> next_input{};
    Files kept{};
    std::string judge_message{};
};

bool gave_icpc_verdict(const runner::RunResult& result);
bool gave_testlib_verdict(const runner::RunResult& result);

/// Throws, naming the program by its `role`, if it gave no verdict or an impossible score.
Feedback read_feedback(problem::Protocol protocol, std::string_view role, const runner::RunOutcome& outcome,
                       const runner::ToolLimits& limits);

}  // namespace grader::judge
