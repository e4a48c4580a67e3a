// report: judgements as terminal text and as JSON. Whatever a program or a package said stays text here.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "model/model.hpp"
#include "report/style.hpp"

namespace grader {

struct SubmissionReport {
    std::string name;
    Judgement judgement;
    /// Unset where nothing is expected, or the language is not installed.
    std::optional<bool> as_expected{};
    /// How it departs from its label.
    std::string surprise{};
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

struct ProblemReport {
    /// As the user gave it.
    std::filesystem::path path;
    std::string name{};
    /// Unset if the package could not be read.
    std::optional<Limits> limits{};
    std::size_t test_count = 0;
    Diagnostics findings{};
    std::vector<SubmissionReport> submissions{};
    std::optional<TimeMargins> margins{};
    /// Whether a warning makes the verification fail.
    bool is_strict = false;

    bool has_failing_findings() const { return is_strict ? !findings.all().empty() : findings.has_errors(); }
};

/// The sandbox that is in force, by the names that users know.
struct SandboxReport {
    std::string isolation;
    std::string limits;
};

/// "curling: 24 tests, 1 s, 256 MiB (sandbox: namespaces, cgroup2)"
std::string render_heading(const ProblemReport& problem, const SandboxReport& sandbox, const Style& style);

/// What `judge` shows: the verdict, and what is needed to act on it. With `every_test`, a line for each test.
std::string render_judgement(const ProblemReport& problem, const SubmissionReport& submission,
                             bool every_test, const Style& style);

/// What `verify` shows: a table, what was unexpected, and a summary.
std::string render_verification(const ProblemReport& problem, const Style& style);

std::string render_diagnostic(const Diagnostic& diagnostic, const Style& style);

}  // namespace grader
