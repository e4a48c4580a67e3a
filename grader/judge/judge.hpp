// The area `judge` compiles a submission, runs it on the tests, checks its output and adds up the results.
//
// Every command that gives a verdict does so through judge(), and differs only in its policy and observer.
// Tests run in parallel, but the judgement is what running them in order would give.
#pragma once

#include <stop_token>

#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// What all work on programs needs.
struct JudgeContext {
    runner::Executor& executor;
    runner::Languages& languages;
};

inline constexpr Bytes max_kept_output = 16 * MiB;

struct Policy {
    /// Run also the tests that can no longer change the outcome.
    bool all_tests = false;
    /// Reuse builds, but no compile error and no timed run.
    bool rerun = false;
    /// Patterns for is_selected_by(); empty for all tests.
    std::vector<std::string> only{};
    /// Lets a run that is too slow go on for this long, to see by how much.
    Duration watch_for{};
    /// Go on after the first failure, until there is a second.
    bool wants_second_failure = false;
    /// If not, runs are neither looked up in the cache nor kept there.
    bool uses_cache = true;
    /// Look for the line that made a test fail, first on the tests that these patterns select.
    bool diagnoses = false;
    std::vector<std::string> shown_tests{"sample"};
    /// The most tests to run at once; 0 for as many as there are slots.
    unsigned tests_at_once = 0;
    /// Give the whole output of the first tests that fail, up to `max_kept_output` together.
    bool keeps_failed_output = false;

    bool selects(const problem::TestCase& test) const;
};

/// Called from many threads.
class Observer {
public:
    virtual ~Observer() = default;

    /// There is this much more to do.
    virtual void expect(std::size_t /*steps*/) {}
    virtual void working_on(const std::string& /*what*/) {}
    /// These steps are done, or will not be taken.
    virtual void advance(std::size_t /*steps*/) {}
};

/// The language code of a submission that holds the outputs.
inline constexpr const char* answers_language = "answers";

/// Returns whether a submission to the problem may hold the outputs, in place of a program.
bool takes_answers(const problem::Problem& problem);

/// Returns the file in which a submission to an output-only problem answers `test`, or null if it has none.
const File* answer_for(const runner::Submission& submission, const problem::TestCase& test);

bool allows_language(const problem::Problem& problem, const std::string& code);

/// The submission's language code. Throws InputError.
std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                        const runner::Languages& languages);

/// Adds what the problem gives every submission in its language, which must be set.
void add_included_files(const problem::Problem& problem, runner::Submission& submission);

/// Likewise, and builds it unless the problem refuses it. Sets its entry point.
runner::Build build_submission(const problem::Problem& problem, runner::Submission& submission,
                               runner::KeptBuilds kept, runner::Languages& languages,
                               const std::stop_token& stop);

/// Every test's files must exist. Faults of the machine come back as a JE; only Cancelled is thrown.
/// The observer is advanced one step for the build, and one for each selected test. A program that is too
/// slow may be judged again (faster_runtime.hpp), and the observer is then told to expect those steps too.
problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                         const Policy& policy, const JudgeContext& context, Observer& observer,
                         const std::stop_token& stop);

/// Judges several at once, each under its own policy, so that one's compilation overlaps with another's
/// tests.
std::vector<problem::Judgement> judge_all(const problem::Problem& problem,
                                          const std::vector<runner::Submission>& submissions,
                                          const std::vector<Policy>& policies, const JudgeContext& context,
                                          Observer& observer, const std::stop_token& stop);

}  // namespace grader::judge
