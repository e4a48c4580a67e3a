#include "judge/protocols/testlib.hpp"

#include <algorithm>
#include <array>

namespace grader::judge {
namespace {

constexpr int testlib_points_status = 7;

bool gave_testlib_verdict(const runner::RunResult& result) {
    // The statuses mean: accepted, wrong answer, presentation error, extra output, unexpected end of file.
    return std::ranges::any_of(std::array{0, 1, 2, 4, 8},
                               [&](int status) { return result.exited_with(status); });
}

/// Reads "points 7" or "partially correct (40)". The message decides, because testlib's exit statuses for a
/// partial score collide with its other statuses.
void read_testlib_points(const CheckerRun& run, Feedback& feedback) {
    const Words said = split_words(run.outcome.errors.view().substr(0, 200));
    if (run.outcome.result.ending != runner::Ending::exited || said.size() < 2) return;
    if (said[0] == "points" && run.outcome.result.code == testlib_points_status) {
        feedback.score = read_score(run, said[1], "standard error");
    } else if (said.size() > 2 && said[0] == "partially" && said[2].starts_with('(') &&
               said[2].ends_with(')')) {
        feedback.multiplier = read_score(run, said[2].substr(1, said[2].size() - 2), "standard error") / 100;
    }
}

Feedback read_testlib_feedback(const CheckerRun& run) {
    Feedback feedback{.message = message_of(run)};
    read_testlib_points(run, feedback);
    if (!feedback.score && !feedback.multiplier)
        return feedback_by_status(run, gave_testlib_verdict(run.outcome.result), 0, 1, feedback.message);
    if (feedback.score && run.test.full_marks) {
        feedback.multiplier = *feedback.score / *run.test.full_marks;
        feedback.score.reset();
    }
    // testlib gives points in place of a verdict. Zero points count as WA, and so do partial points in a
    // pass-fail problem.
    const bool has_none = feedback.multiplier == Rational(0) ||
                          (feedback.score == Rational(0) && run.test.max_score != Rational(0));
    const bool has_only_some = feedback.multiplier && *feedback.multiplier < 1;
    if (has_none || (has_only_some && !run.problem.is_scored)) feedback.verdict = problem::Verdict::WA;
    return feedback;
}

}  // namespace

const CheckerProtocol& testlib_protocol() {
    static const CheckerProtocol protocol{
        .paths = {checker_input_file, checker_output_file, checker_answer_file},
        .gave_verdict = gave_testlib_verdict,
        .read_feedback = read_testlib_feedback};
    return protocol;
}

}  // namespace grader::judge
