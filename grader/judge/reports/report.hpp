// This file defines the reports that show judgements as terminal text, JSON and pages. Whatever a program or
// a package wrote is always shown as plain text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/html.hpp"
#include "base/style.hpp"
#include "problem/model.hpp"

namespace grader::judge {

struct SubmissionReport {
    std::string name;
    problem::Judgement judgement;
    /// Whether the submission did what its label, such as the folder wrong_answer/, says. This is unset if it
    /// has no label, or its language is not installed.
    std::optional<bool> as_expected{};
    /// Says how the submission departs from its label.
    std::string surprise{};
    /// Names the one test that the submission fails, if it is meant to fail and no other test catches it.
    std::string only_failed_test{};
};

struct TimedExample {
    std::string name;
    Duration time{};
};

/// Holds the example submissions whose times bound the time limit, and the margins that the package wants
/// between them and the limit.
struct TimeMargins {
    bool is_derived = false;
    double wanted_lower = 1;
    double wanted_upper = 1;
    std::optional<TimedExample> slowest_passing{};
    std::optional<TimedExample> fastest_too_slow{};
};

/// Describes a bound of an input validator that no test's input reaches.
struct UnreachedBound {
    std::string name;
    bool is_upper = false;
    /// The bound's value is empty if it varies or is not known.
    std::string value;
    /// Holds the validator's arguments, if the tests give it any.
    std::string arguments;
};

struct ListedTest {
    std::string name;
    std::string group{};
};

/// Holds a remark about a package that is worth knowing but is not a fault.
struct Note {
    std::string title;
    std::vector<std::string> items{};
};

struct ProblemReport {
    /// This is the problem's path as the user gave it.
    std::filesystem::path path;
    std::string name{};
    /// The limits are unset if the package could not be read.
    std::optional<problem::Limits> limits{};
    std::size_t test_count = 0;
    Diagnostics findings{};
    std::vector<SubmissionReport> submissions{};
    std::optional<TimeMargins> margins{};
    /// Whether a warning makes the verification fail.
    bool is_strict = false;
    std::vector<UnreachedBound> unreached_bounds{};
    /// Only the HTML page uses these two members: the selected tests in order, and the statement.
    std::vector<ListedTest> tests{};

    std::optional<Html> statement{};

    bool has_failing_findings() const { return is_strict ? !findings.all().empty() : findings.has_errors(); }
};

/// Names the sandbox that is in use, as the flags --sandbox and --limits spell it.
struct SandboxReport {
    std::string isolation;
    std::string limits;
};

Tone tone_of(problem::Verdict verdict);

/// Returns the excerpt's text as HTML, in which the part that differs is marked.
std::string marked_excerpt(const problem::Excerpt& excerpt);

/// Returns notes on where the tests are weak. Each item is a sentence that can be shown by itself.
std::vector<Note> notes_on_tests(const ProblemReport& problem);

/// Returns a line such as "two-sum: 24 tests, 1 s, 256 MiB (sandbox: namespaces, cgroup2)".
std::string render_heading(const ProblemReport& problem, const SandboxReport& sandbox, const Style& style);

/// Says whether carets point at the first difference in an excerpt.
enum class Marks { none, shown };

/// Shows a failed test's verdict, message and excerpts.
std::string render_failure(const problem::TestResult& test, const Style& style, Marks marks = Marks::none);

/// Shows a fault's place, kind, source line and details. Each line starts with `margin`.
std::string render_fault(const problem::Fault& fault, const std::string& test, std::string_view margin,
                         const Style& style);

/// Returns what `grader judge` prints: the verdict, and what is needed to act on it. `every_test` adds a line
/// for each test.
std::string render_judgement(const ProblemReport& problem, const SubmissionReport& submission,
                             bool every_test, const Style& style, Marks marks = Marks::none);

/// Returns what `grader verify` prints: a table of the submissions, the unexpected results, and a summary.
std::string render_verification(const ProblemReport& problem, const Style& style);

std::string render_diagnostic(const Diagnostic& diagnostic, const Style& style);

}  // namespace grader::judge
