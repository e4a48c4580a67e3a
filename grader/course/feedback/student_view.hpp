// This file holds what a student may learn of their own result. All feedback is made from a StudentView, and
// from nothing else.
//
// A program can leak a hidden test through anything that it controls: its output, its exit status, its time
// and its memory. So the student sees only the verdict of such a test, and for each problem at most one line
// at which such a test failed.
#pragma once

#include "course/points.hpp"

namespace grader::course {

/// Says how much is shown now of the tests with the levels `after_due_date` and `after_published`.
struct Release {
    problem::Show after_due_date = problem::Show::nothing;
    problem::Show after_published = problem::Show::nothing;
    /// The tests go into ShownTask::withheld, and Gradescope shows them when their time has come.
    bool is_by_gradescope = false;

    /// Returns one of the levels from `nothing` to `everything`.
    problem::Show level_of(problem::Show wanted) const {
        return wanted == problem::Show::after_due_date    ? after_due_date
               : wanted == problem::Show::after_published ? after_published
                                                          : wanted;
    }
    bool operator==(const Release&) const = default;
};

inline constexpr Release no_release{};
inline constexpr Release full_release{problem::Show::everything, problem::Show::everything};
inline constexpr Release release_by_gradescope{.is_by_gradescope = true};

/// Returns `full_release` once the deadline and every student's extension have passed. Without a deadline,
/// nothing says that the class has finished, so the result is `no_release`.
Release release_at(Timestamp now, const Assignment& assignment, const std::vector<Student>& students);

struct SourceLine {
    std::size_t number = 0;
    std::string text;
};

struct ShownFault {
    /// This is a text like "sum.c, line 4".
    std::string place;
    std::string kind{};
    std::string details{};
    /// These are the faulty line of the student's own source, and the lines around it.
    std::vector<SourceLine> lines{};
    std::size_t faulty_line = 0;
    /// The label is empty if the fault is shown with its test.
    std::string test_label{};
};

struct Score {
    Rational points;
    Rational worth;
};

struct ShownTest {
    /// A hidden test is known by its number alone, since its name may give it away.
    std::string label;
    problem::Verdict verdict = problem::Verdict::JE;
    /// The score is unset unless the problem's points are a sum over its tests.
    std::optional<Score> score{};
    /// The members after this one are empty unless the test is shown in full.
    bool is_shown_in_full = false;
    std::string measurements{};
    std::string message{};
    std::vector<problem::Excerpt> excerpts{};
    std::optional<ShownFault> fault{};

    bool is_explained_failure() const { return is_shown_in_full && verdict != problem::Verdict::AC; }
};

struct WithheldTest {
    ShownTest test;
    problem::Show level;
};

struct ShownTask {
    std::string id;
    std::optional<Rational> points;
    std::optional<Rational> worth;
    /// This is a text like "passed 3 of 5 tests", or the reason why there is no score.
    std::string outcome{};
    Words remarks{};
    /// These are the comments and the points of the marks and the overrides.
    Words comments{};
    Words files{};
    std::string compile_errors{};
    std::vector<ShownTest> tests{};
    /// These sentences say how the tests' results became points.
    Words reasons{};
    /// These sentences say what to try next.
    Words advice{};
    std::optional<ShownFault> fault{};
    /// This is true if the task's points are just the sum of the listed tests' scores.
    bool is_sum_of_tests = false;
    /// Only Gradescope's results may use these tests. If there are any, the task's points are kept back too.
    std::vector<WithheldTest> withheld{};
    /// This input is none of the tests, and earns no points.
    std::optional<ShownTest> failing_input{};
    /// This is true if the program was tested, but all of its points are for tests that are not shown yet.
    bool has_points_later = false;
};

/// A step is one row of the table that leads from the problems' points to the total.
struct ShownStep {
    std::string label;
    /// This is a text like "7 of 10", "-2" or "not marked yet". It is empty beside a comment alone.
    std::string points;
    std::string comment{};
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
    /// These are the rubric's items and the marks that belong to no problem.
    std::vector<ShownStep> marks{};
    /// These are the late penalty and the overrides of the total.
    std::vector<ShownStep> changes{};
    /// The total is at least this much while some problem still awaits its score.
    Rational total_so_far{};
    /// A group's view has no total, because the members' totals may differ.
    bool is_for_group = false;
};

StudentView view_for(const Student& student, const StudentResult& result, const Assignment& assignment,
                     Release release);

/// Returns what every member of this student's group may see: the tests and the group's marks, but no
/// member's own marks, overrides or lateness.
StudentView view_for_group(const Student& student, const StudentResult& result, const Assignment& assignment,
                           Release release);

}  // namespace grader::course
