#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rational.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::problem {

enum class Verdict { AC, WA, TLE, MLE, OLE, RTE, CE, JE };

std::string_view to_string(Verdict verdict);
/// Returns the verdict's name in words, such as "wrong answer".
std::string_view in_words(Verdict verdict);

/// Holds a piece of a test's data that helps to understand a failure. It may reveal the answer.
struct Excerpt {
    std::string title;
    std::string text;
    /// Marks where the text differs from the text that it is compared with.
    std::optional<TextSpan> mark{};
};

/// Describes the line of a submission at which a run went wrong.
struct Fault {
    /// This is an index into Problem::tests.
    std::size_t test = 0;
    /// The kind comes from a fixed list, so it reveals none of the test's data.
    std::string kind{};
    std::string file{};
    std::size_t line = 0;
    std::string source_line{};
    /// Holds what the sanitizer or the runtime said, which may reveal the test's data.
    std::string details{};
};

struct TestResult {
    /// This is an index into Problem::tests.
    std::size_t index = 0;
    std::string name;
    Verdict verdict = Verdict::JE;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;
    bool cached = false;
    /// Counts how often the test was timed. A run is repeated when its time is close to the limit.
    int measurements = 1;
    /// The message's first line can be shown by itself. Like all text from a program, the message may hold
    /// any bytes.
    std::string message{};
    std::vector<Excerpt> excerpts{};
    /// The score is unset in a pass-fail group, and after a judge error.
    std::optional<Rational> score{};
    /// Holds the end of an interaction. "<" starts a line that the submission was sent, and ">" a line that
    /// it wrote.
    std::string transcript{};
    /// Whether the verdict is a TLE by the wall clock, which says nothing about the program's speed.
    bool was_idle = false;
    /// Holds all that a checker wrote for the judges. `message` has only the start of it.
    std::string judge_message{};
    /// Whether the machine paused or killed the run, for example by SIGSTOP or SIGKILL. Repeating the run may
    /// well give another verdict.
    bool was_disturbed = false;
    /// Holds the program's whole output. It is set only for a failed test, and only if
    /// Policy::keeps_failed_output is set.
    std::optional<std::string> output{};
    /// Whether the run was too slow while other processes kept the machine busy. `grade` does not reuse such
    /// a result.
    bool was_under_load = false;
    /// Holds the line of the submission's own source at which this test failed, if the task type knows it.
    std::optional<Fault> fault{};
};

struct GroupResult {
    /// The name is empty for the root group, whose result is the submission's.
    std::string name;
    /// The verdict is unset if none of the group's tests was run.
    std::optional<Verdict> verdict{};
    Rational score{};
};

struct Judgement {
    Verdict verdict = Verdict::JE;
    /// The language code is empty if the language could not be detected.
    std::string language{};
    /// Whether nothing was judged because this machine lacks the language. The verdict is then JE.
    bool language_missing = false;
    std::string message{};
    /// The score is unset for a pass-fail problem, after a judge error, and when only some tests were asked
    /// for.
    std::optional<Rational> score{};
    /// Holds the results of the tests that were run and not discarded as needless, in the problem's order.
    std::vector<TestResult> tests{};
    /// Holds a result for each of the problem's groups, once tests have run.
    std::vector<GroupResult> groups{};
    /// A fault is looked for only on request, and never changes the verdict.
    std::optional<Fault> fault{};
    /// Whether the machine paused or killed the compiler.
    bool was_disturbed = false;

    /// Returns the test that gave the verdict, or null if no test did.
    const TestResult* deciding_test() const;
    /// Returns the test on which the fault was found. `fault` must be set.
    const TestResult& test_of_fault() const;
    bool has_judge_error() const;
    Duration longest_time() const;
    Bytes peak_memory() const;
};

}  // namespace grader::problem
