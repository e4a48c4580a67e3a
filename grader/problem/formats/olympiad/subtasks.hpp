// This file turns the tests and subtasks of an olympiad's task into a problem's tests and groups.
//
// A test may be in several subtasks. The problem then has a copy of it in each group, and the copies share
// one run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "base/rational.hpp"
#include "problem/expectation.hpp"
#include "problem/package/package.hpp"

namespace grader::problem {

inline constexpr std::size_t max_task_tests = 20'000;
inline constexpr std::size_t max_subtasks = 1000;

struct TaskTest {
    /// The test is named SUBTASK/ID in the problem.
    std::string id;
    TestPlace place;
    TestRecipe recipe{};
    bool is_sample = false;
};

struct Subtask {
    /// A task without subtasks has one whose name is empty.
    std::string name{};
    Rational points{};
    /// These are indices into Task::tests.
    std::vector<std::size_t> tests{};
    std::vector<ValidatorCall> validators{};
    Aggregation aggregation = Aggregation::min;
    std::optional<Rational> threshold{};
};

struct Task {
    std::vector<TaskTest> tests{};
    std::vector<Subtask> subtasks{};
};

/// Sets what the olympiad formats have in common. `plan_file` is the file that lists the tests.
void use_olympiad_conventions(Package& package, const std::string& plan_file);

/// Adds the tests and groups to the package, whose checker, manager and reference solution must have been
/// read. Without a checker or a manager, outputs are compared as CMS compares them.
void add_task(Package& package, const Task& task, Diagnostics& diagnostics);

/// Returns the name of the subtask's group.
std::string group_name_of(const Subtask& subtask);

/// Returns the rule that a solution earns all the points of a group, or some but not all of them.
Rule full_score_rule(const TestGroup& group);
Rule partial_score_rule(const TestGroup& group);

}  // namespace grader::problem
