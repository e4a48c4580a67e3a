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
/// "wrong answer"
std::string_view in_words(Verdict verdict);

/// A piece of a test's data that helps to understand a failure. It may reveal the answer.
struct Excerpt {
    std::string title;
    std::string text;
    /// Where it differs from what it is compared with.
    std::optional<TextSpan> mark{};
};

struct TestResult {
    /// An index into Problem::tests.
    std::size_t index = 0;
    std::string name;
    Verdict verdict = Verdict::JE;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;
    bool cached = false;
    /// More than one when the time was close to the limit.
    int measurements = 1;
    /// The first line stands by itself. Like all text from a program, it may hold any bytes.
    std::string message{};
    std::vector<Excerpt> excerpts{};
    /// Set where the test has a score of its own.
    std::optional<Rational> score{};
    /// The end of an interaction: "<" starts what the submission was sent, and ">" what it wrote.
    std::string transcript{};
    /// A TLE by the wall clock, which says nothing of the program's speed.
    bool was_idle = false;
    /// All that a checker wrote for the judges, of which `message` has the start.
    std::string judge_message{};
    /// The machine paused or killed the run, which may well end otherwise next time.
    bool was_disturbed = false;
    /// All that the program printed, under Policy::keeps_failed_output.
    std::optional<std::string> output{};
    /// The run was too slow while other processes kept the machine busy, so `grade` must not reuse it.
    bool was_under_load = false;
};

struct GroupResult {
    /// Empty for the root, whose result is the submission's.
    std::string name;
    /// Unset if none of its tests was run.
    std::optional<Verdict> verdict{};
    Rational score{};
};

/// The line of a submission at which a run went wrong.
struct Fault {
    /// An index into Problem::tests.
    std::size_t test = 0;
    /// From a fixed list, and so free of the test's data.
    std::string kind{};
    std::string file{};
    std::size_t line = 0;
    std::string source_line{};
    /// What the sanitizer or the runtime said. It may reveal the test's data.
    std::string details{};
};

struct Judgement {
    Verdict verdict = Verdict::JE;
    /// A language code; empty if it could not be told.
    std::string language{};
    /// Nothing was judged, because this machine lacks the language. The verdict is then JE.
    bool language_missing = false;
    std::string message{};
    /// Unset for a pass-fail problem, after a judge error, and when only some tests were asked for.
    std::optional<Rational> score{};
    /// Those that count, in the problem's order.
    std::vector<TestResult> tests{};
    /// One for each of the problem's groups, once tests have run.
    std::vector<GroupResult> groups{};
    /// Looked for only on request. It never changes the verdict.
    std::optional<Fault> fault{};
    /// Like TestResult::was_disturbed, of the compiler.
    bool was_disturbed = false;

    /// The test that gave the verdict; null if none did.
    const TestResult* deciding_test() const;
    /// There must be a fault.
    const TestResult& test_of_fault() const;
    bool has_judge_error() const;
    Duration longest_time() const;
    Bytes most_memory() const;
};

}  // namespace grader::problem
