// This file holds what an exercise's settings say about its tests before the reference solution has run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "problem/problem.hpp"

namespace grader::problem {

struct TestSettings {
    std::optional<Rational> points{};
    std::optional<Show> show{};
    std::optional<Duration> time_limit{};
};

/// Holds an entry of `tests` in exercise.yaml. The tests that it matches share its points.
struct TestRule {
    std::string pattern;
    TestSettings settings{};
    /// This line of the settings file has the rule.
    int line = 0;
};

/// Holds a test with the settings that it has by itself, from its case or from Gradescope's decorators.
struct ListedTest {
    std::string name;
    ExerciseTest test{};
    TestSettings settings{};
    /// Names the checks of a case, by their indices, whose text is whatever the reference solution writes.
    std::vector<std::size_t> checks_from_solution{};
    /// If this is set, it is run first, without any hand-in, to write the expected outputs. Its checks name
    /// the files that hold them, in the order of the case's own checks.
    std::optional<CommandCase> writes_expected{};
};

struct ExercisePlan {
    /// Messages about the settings name this file.
    std::filesystem::path file{};
    std::vector<ListedTest> cases{};
    std::vector<TestRule> rules{};
    /// This level is for the tests that get none from a rule or from themselves.
    std::optional<Show> show{};
    Files starter{};
    /// Whether the starter code may pass every test, as it does in an exercise about refactoring.
    bool starter_may_pass = false;
};

/// Makes `tests` the exercise's tests, with the points, levels and time limits that the plan gives them.
/// Throws InputError for a rule that matches no test, since that is likely a misspelling.
void set_exercise_tests(std::vector<ListedTest> tests, const ExercisePlan& plan, Problem& problem);

}  // namespace grader::problem
