// Reports show judgements as terminal text, JSON and pages. What a program or a package said stays text here.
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
    /// Unset where nothing is expected, or the language is not installed.
    std::optional<bool> as_expected{};
    /// How it departs from its label.
    std::string surprise{};
    /// Set if it is meant to fail, and only this test makes it.
    std::string only_failed_test{};
};

struct TimedExample {
    std::string name;
    Duration time{};
};

/// How far the time limit lies from the examples that bound it, and how far the format wants it to.
struct TimeMargins {
    bool is_derived = false;
    double wanted_lower = 1;
    double wanted_upper = 1;
    std::optional<TimedExample> slowest_passing{};
    std::optional<TimedExample> fastest_too_slow{};
};

/// A bound of an input validator that no test's input reaches.
struct UnreachedBound {
    std::string name;
    bool is_upper = false;
    /// Empty if it varies, or is not known.
    std::string value;
    /// The validator's, where tests give it any.
    std::string arguments;
};

struct ListedTest {
    std::string name;
    std::string group{};
};

/// Something worth knowing about a package, which is no fault.
struct Note {
    std::string title;
    std::vector<std::string> items{};
};

struct ProblemReport {
    /// As the user gave it.
    std::filesystem::path path;
    std::string name{};
    /// Unset if the package could not be read.
    std::optional<problem::Limits> limits{};
    std::size_t test_count = 0;
    Diagnostics findings{};
    std::vector<SubmissionReport> submissions{};
    std::optional<TimeMargins> margins{};
    /// Whether a warning makes the verification fail.
    bool is_strict = false;
    std::vector<UnreachedBound> unreached_bounds{};
    /// For the page: the selected tests in order, and the statement.
    std::vector<ListedTest> tests{};

    std::optional<Html> statement{};

    bool has_failing_findings() const { return is_strict ? !findings.all().empty() : findings.has_errors(); }
};

/// The sandbox that is in force, by the names that users know.
struct SandboxReport {
    std::string isolation;
    std::string limits;
};

Tone tone_of(problem::Verdict verdict);

/// The text as HTML, with the part that differs marked.
std::string marked_excerpt(const problem::Excerpt& excerpt);

/// Where the tests are weak. Each item is a sentence that stands by itself.
std::vector<Note> notes_on_tests(const ProblemReport& problem);

/// "curling: 24 tests, 1 s, 256 MiB (sandbox: namespaces, cgroup2)"
std::string render_heading(const ProblemReport& problem, const SandboxReport& sandbox, const Style& style);

/// Whether carets point at the first difference.
enum class Marks { none, shown };

/// The verdict, the message and the excerpts.
std::string render_failure(const problem::TestResult& test, const Style& style, Marks marks = Marks::none);

/// The place, the kind, the line itself and the details, each line after `margin`.
std::string render_fault(const problem::Fault& fault, const std::string& test, std::string_view margin,
                         const Style& style);

/// What `judge` shows: the verdict, and what is needed to act on it. With `every_test`, a line for each test.
std::string render_judgement(const ProblemReport& problem, const SubmissionReport& submission,
                             bool every_test, const Style& style, Marks marks = Marks::none);

/// What `verify` shows: a table, what was unexpected, and a summary.
std::string render_verification(const ProblemReport& problem, const Style& style);

std::string render_diagnostic(const Diagnostic& diagnostic, const Style& style);

}  // namespace grader::judge
