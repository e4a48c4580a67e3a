// The area `judge` compiles a submission, runs it on the tests, checks its output and adds up the results.
//
// Commands that judge a submission on a problem's tests call judge(), and differ only in their Policy and
// Observer. Runs on other inputs, as in `stress`, use TestRunner directly. Tests run in parallel, but the
// judgement is what running them in order would give.
#pragma once

#include <stop_token>

#include "problem/expectation.hpp"
#include "problem/model.hpp"
#include "runner/language/language.hpp"

namespace grader::judge {

/// Holds what is needed to build and run any program.
struct JudgeContext {
    runner::Executor& executor;
    runner::Languages& languages;
};

inline constexpr Bytes max_kept_output = 16 * MiB;

struct Policy {
    /// Whether to run also the tests that can no longer change the outcome.
    bool all_tests = false;
    /// Whether to repeat timed runs and failed builds even if the cache has them. Successful builds are still
    /// reused.
    bool rerun = false;
    /// Selects the tests to run, by patterns for is_selected_by(). An empty list selects all tests.
    std::vector<std::string> only{};
    /// Lets a run that exceeds the time limit go on until it has used this much time in all, to see by how
    /// much it misses the limit.
    Duration watch_for{};
    /// Whether to go on after the first failure until there is a second.
    bool wants_second_failure = false;
    /// Whether runs are looked up in the cache and stored there.
    bool uses_cache = true;
    /// Whether to look for the line that made a test fail. The search starts with the tests that the patterns
    /// in `shown_tests` select.
    bool diagnoses = false;
    std::vector<std::string> shown_tests{"sample"};
    /// Limits how many tests run at once. With 0, every sandbox slot is used.
    unsigned tests_at_once = 0;
    /// Whether to keep the whole output of the first tests that fail, up to `max_kept_output` bytes in all.
    bool keeps_failed_output = false;
    /// Whether each test is timed alone, and a cached time counts only if it was taken on a quiet machine.
    bool needs_quiet_machine = false;
    /// The tests of each of these rules are run until one of them gets a verdict that the rule requires.
    std::vector<problem::Rule> sought{};

    bool selects(const problem::TestCase& test) const;
};

/// Receives the progress of judging. Its methods are called from many threads.
class Observer {
public:
    virtual ~Observer() = default;

    /// Announces that this many more steps are to come.
    virtual void expect(std::size_t /*steps*/) {}
    virtual void working_on(const std::string& /*what*/) {}
    /// Reports that this many steps are done or skipped.
    virtual void advance(std::size_t /*steps*/) {}
};

/// This is the language code of a submission that holds the outputs, in place of a program.
inline constexpr const char* answers_language = "answers";

/// Returns whether a submission to the problem may hold the outputs, in place of a program.
bool takes_answers(const problem::Problem& problem);

/// Returns the file in which a submission to an output-only problem answers `test`, or null if it has none.
const File* answer_for(const runner::Submission& submission, const problem::TestCase& test);

bool allows_language(const problem::Problem& problem, const std::string& code);

/// Returns the submission's language code. Throws InputError if the language cannot be detected.
std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                        const runner::Languages& languages);

/// Adds the files that the problem gives to every submission in this language. `submission.language` must be
/// set.
void add_included_files(const problem::Problem& problem, runner::Submission& submission);

/// Returns the name that a submission's only source must have for the problem's included files, or nothing if
/// any name will do.
std::optional<std::string> module_file_name(const problem::Problem& problem, const std::string& source);

/// Builds one of the package's own solutions with the included files, free of the limits on language and
/// size.
runner::Build build_solution(const problem::Problem& problem, runner::Submission submission,
                             runner::Languages& languages, const std::stop_token& stop);

/// Builds the submission as the problem's task type does, and adds the problem's included files and the entry
/// point to `submission`. A forbidden language, or a source that is too large, gives a compile error.
/// `submission.language` must be set.
runner::Build build_submission(const problem::Problem& problem, runner::Submission& submission,
                               runner::KeptBuilds kept, runner::Languages& languages,
                               const std::stop_token& stop);

/// Judges a submission. Every test's files must exist. A fault of the machine comes back as a JE, and only
/// Cancelled is thrown.
///
/// The observer is advanced one step for the build, and one for each selected test. A program that is too
/// slow may be judged again (faster_runtime.hpp), and the observer is then told to expect those steps too.
problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                         const Policy& policy, const JudgeContext& context, Observer& observer,
                         const std::stop_token& stop);

/// Judges several submissions at once, each under its own policy, so that compiling one overlaps with testing
/// another.
std::vector<problem::Judgement> judge_all(const problem::Problem& problem,
                                          const std::vector<runner::Submission>& submissions,
                                          const std::vector<Policy>& policies, const JudgeContext& context,
                                          Observer& observer, const std::stop_token& stop);

}  // namespace grader::judge
