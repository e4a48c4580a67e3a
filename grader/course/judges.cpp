#include "course/judges.hpp"

#include "judge/fingerprint.hpp"
#include "judge/retrying.hpp"

namespace grader {

Digest LocalJudges::introduce(const Problem& problem) {
    return fingerprint_of(problem, tools_, stop_);
}

std::optional<Digest> LocalJudges::fingerprint(const Problem& /*problem*/, const Submission& submission) {
    return fingerprint_of(submission, tools_, stop_);
}

Judgement LocalJudges::judge(const Problem& problem, const Submission& submission, const Policy& policy) {
    return judge_with_retries(problem, submission, policy, tools_, stop_);
}

unsigned LocalJudges::capacity() const {
    // So that a slot never waits while its student's files are read or written.
    return 2 * tools_.executor.jobs();
}

}  // namespace grader
