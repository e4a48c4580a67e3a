#include "course/judges.hpp"

#include "judge/fingerprint.hpp"
#include "judge/retrying.hpp"

namespace grader::course {

Digest LocalJudges::introduce(const problem::Problem& problem) {
    return judge::fingerprint_of(problem, tools_, stop_);
}

std::optional<Digest> LocalJudges::fingerprint(const problem::Problem& /*problem*/,
                                               const runner::Submission& submission) {
    return judge::fingerprint_of(submission, tools_, stop_);
}

problem::Judgement LocalJudges::judge(const problem::Problem& problem, const runner::Submission& submission,
                                      const judge::Policy& policy) {
    return judge::judge_with_retries(problem, submission, policy, tools_, stop_);
}

unsigned LocalJudges::capacity() const {
    // So that a slot never waits while its student's files are read or written.
    return 2 * tools_.executor.jobs();
}

}  // namespace grader::course
