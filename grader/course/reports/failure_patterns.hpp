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

/// Groups the students who fail alike: each test gives them the same verdict, and their first wrong output or
/// their run-time fault is the same too. The largest group comes first.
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
