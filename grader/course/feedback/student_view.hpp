// What a student may learn of their own result. All feedback is made from this, and from nothing else.
//
// A program can put a hidden test into anything that it controls: its output, its exit status, its time and
// its memory. So of such a test only the verdict passes, and once for each problem a line of the student's
// own source.
#pragma once

#include "course/points.hpp"

namespace grader::course {

struct ShownTest {
    /// A hidden test is known by its number alone, since its name may give it away.
    std::string label;
    problem::Verdict verdict = problem::Verdict::JE;
    bool earns_points = false;
    /// These are empty unless everything is shown.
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
    /// "passed 3 of 5 tests", or why there is no score.
    std::string outcome{};
    Words remarks{};
    std::string comment{};
    Words files{};
    std::string compile_errors{};
    std::vector<ShownTest> tests{};
    /// "group1: 20 points"
    Words groups{};
    std::optional<ShownFault> fault{};
    /// Whether the points are just the shares of the tests that are listed.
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
    /// What the total is at least, while some problem is still open.
    Rational total_so_far{};
};

StudentView view_for(const Student& student, const StudentResult& result, const Assignment& assignment);

/// "7.5 of 10 points", or "no score".
std::string points_in_words(const std::optional<Rational>& points, const std::optional<Rational>& worth);

}  // namespace grader::course
