#include "judge/retrying.hpp"

#include "judge/fingerprint.hpp"

namespace grader::judge {

problem::Judgement judge_with_retries(const problem::Problem& problem, const runner::Submission& submission,
                                      const Policy& policy, const JudgeContext& context,
                                      const std::stop_token& stop) {
    constexpr int max_tries = 3;
    Observer quiet;
    problem::Judgement judgement;
    for (int tries = 0; tries < max_tries; ++tries) {
        judgement = judge(problem, submission, policy, context, quiet, stop);
        if (is_worth_keeping(judgement) || judgement.language_missing) return judgement;
    }
    // A program that is stopped or killed on every try is assumed to signal itself, so its verdict stands. A
    // judge error carries no penalty, so a team could otherwise probe the tests for free.
    for (problem::TestResult& test : judgement.tests) test.was_disturbed = false;
    if (is_worth_keeping(judgement)) return judgement;
    if (!judgement.has_judge_error())
        judgement.message = "the machine paused or killed the compiler, time after time";
    judgement.verdict = problem::Verdict::JE;
    return judgement;
}

}  // namespace grader::judge
