// This file finds what the failures in a class have in common.
#pragma once

#include "course/points.hpp"

namespace grader::course {

struct FailureGroup {
    /// These are the indices of two or more students.
    std::vector<std::size_t> students;
    /// These are the indices of the tests that each of the students fails. There are none if the programs do
    /// not compile.
    std::vector<std::size_t> tests;
    std::string cause;
};

/// The facts about a failed program by which it is compared with others.
struct FailureSigns {
    /// This text joins the verdicts of all tests.
    std::string verdicts;
    /// The first failure, described by the wrong output and by the run-time fault.
    std::string output_cause;
    std::string fault_cause;
    std::string fault_kind;
    std::vector<std::size_t> tests{};
};

/// Returns nothing for a program that passes every test.
std::optional<FailureSigns> failure_signs(const problem::Judgement& judgement);

/// Groups the students who fail alike: each test gives them the same verdict, and their first wrong output or
/// their run-time fault is the same too. The largest group comes first.
std::vector<FailureGroup> failure_groups(const std::vector<std::optional<FailureSigns>>& students);
std::vector<FailureGroup> failure_groups(const std::vector<StudentResult>& results, std::size_t task);

struct TestDifficulty {
    std::size_t test = 0;
    std::size_t failed = 0;
    std::size_t tried = 0;
    problem::Verdict commonest_failure = problem::Verdict::WA;
};

/// Returns the tests that someone fails, the hardest first.
std::vector<TestDifficulty> hardest_tests(const std::vector<StudentResult>& results, std::size_t task);

}  // namespace grader::course
