// This file holds what a student may learn of their own result. All feedback is made from a StudentView, and
// from nothing else.
//
// A program can leak a hidden test through anything that it controls: its output, its exit status, its time
// and its memory. So the student sees only the verdict of such a test, and for each problem at most one line
// of their own source.
#pragma once

#include "course/points.hpp"

namespace grader::course {

struct ShownTest {
    /// A hidden test is known by its number alone, since its name may give it away.
    std::string label;
    problem::Verdict verdict = problem::Verdict::JE;
    bool earns_points = false;
    /// The next three members are empty unless the test is shown with problem::Show::everything.
    std::string measurements{};
    std::string message{};
    std::vector<problem::Excerpt> excerpts{};
};

struct ShownFault {
    problem::Fault fault;
    std::string test_label;
};

struct ShownTask {
    std::string id;
    std::optional<Rational> points;
    std::optional<Rational> worth;
    /// This is a text like "passed 3 of 5 tests", or the reason why there is no score.
    std::string outcome{};
    Words remarks{};
    std::string comment{};
    Words files{};
    std::string compile_errors{};
    std::vector<ShownTest> tests{};
    /// Each group has a line like "group 1: score 20 of 20".
    Words groups{};
    std::optional<ShownFault> fault{};
    /// This is true if the task's points are just the sum of the listed tests' shares.
    bool is_sum_of_tests = false;
};

struct StudentView {
    std::string assignment;
    std::string id;
    std::string name;
    std::optional<Rational> total;
    std::optional<Rational> worth;
    std::string lateness{};
    std::string comment{};
    std::vector<ShownTask> tasks{};
    /// The total is at least this much while some problem still awaits its score.
    Rational total_so_far{};
};

StudentView view_for(const Student& student, const StudentResult& result, const Assignment& assignment);

/// Returns a text like "7.5 of 10 points", or "no score".
std::string points_in_words(const std::optional<Rational>& points, const std::optional<Rational>& worth);

}  // namespace grader::course
