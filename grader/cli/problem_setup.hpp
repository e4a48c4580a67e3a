// This header has what the commands that work on a problem share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/runtime.hpp"
#include "problem/package/package.hpp"

namespace grader::cli {

/// Each limit that is set replaces the problem's own.
struct LimitOptions {
    std::optional<double> seconds;
    std::optional<std::uint64_t> memory_mib;
    std::optional<std::uint64_t> output_mib;
    /// No flag sets this limit. Only a contest's problems.yaml does.
    std::optional<std::uint64_t> code_kib;

    void apply_to(problem::Limits& limits) const;
    void apply_to(problem::Problem& problem) const;
};

/// These options change how a package is loaded and judged. Each command offers flags for some of them.
struct ProblemOptions {
    LimitOptions limits;
    std::optional<std::string> compare_flags;
    /// This adds the flag ignore_prompts to the problem's other flags for comparing.
    bool ignores_prompts = false;
    std::string checker;
    /// This solution makes the answers, in place of the package's own.
    std::string solution;
    std::vector<std::string> tests;
    bool all_tests = false;
    bool rerun = false;

    judge::Policy policy() const;
};

struct LanguageOptions {
    std::string code;
    std::string entry_point;
};

/// Adds --time-limit and --memory-limit.
void add_limit_flags(const Subcommand& command, LimitOptions& options);
/// Adds the limits' flags, --compare, --ignore-prompts and --checker.
void add_checking_flags(const Subcommand& command, ProblemOptions& options);
void add_tests_flag(const Subcommand& command, ProblemOptions& options);
/// Adds all the flags above, --all-tests and --rerun.
void add_judging_flags(const Subcommand& command, ProblemOptions& options);
void add_language_flags(const Subcommand& command, LanguageOptions& options);

/// Adds the flag ignore_prompts to every test, or removes it. If the flag cannot apply, this changes nothing
/// and returns why, in words that follow the problem's name.
std::optional<std::string> set_ignoring_prompts(problem::Problem& problem, bool ignores);

/// Returns `paths`, or the package that holds the current folder if there are none. Throws InputError.
std::vector<std::string> problems_or_current(const std::vector<std::string>& paths);

/// Loads the package at the report's path, applies the options to it, hides it from the sandbox, and calls
/// `work`. An InputError from any of these steps ends up in the report, and gives Status::unusable_input.
Status work_on_problem(judge::ProblemReport& report, const ProblemOptions& options, Runtime& runtime,
                       const std::function<Status(problem::Package&)>& work);

/// Returns the package's problem, ready to be judged: the selected tests have their files, and a missing time
/// limit is derived. The tests are moved out of the package.
problem::Problem problem_to_judge(problem::Package& package, const judge::Policy& selection, Runtime& runtime,
                                  judge::Observer& observer, judge::ProblemReport& report);

/// Throws an InputError like "is an exercise, which `objection`" if the package is an exercise.
void refuse_exercise(const problem::Package& package, const std::string& objection, const std::string& hint);

Status status_of_verification(const judge::ProblemReport& report);

/// Prints the JSON of `judge` and `verify`.
void print_json(const std::vector<judge::ProblemReport>& problems, const Runtime& runtime);

}  // namespace grader::cli
