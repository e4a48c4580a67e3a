// This file has the pure rules that turn judgements, times and marks into a grade. Points are exact, and are
// rounded to hundredths.
#pragma once

#include "course/downloads/hand_in_time.hpp"
#include "course/selection/file_selection.hpp"

namespace grader::course {

inline constexpr int point_decimals = 2;

struct TaskResult {
    GradingStatus status = GradingStatus::graded;
    /// This says why there is no score. The reason for a judge error is for the instructor alone.
    std::string reason{};
    Words remarks{};
    Words files{};
    std::optional<problem::Judgement> judgement{};
    std::optional<Rational> points{};
    bool is_overridden = false;
    std::string comment{};
    /// If an override sets fewer points than the program earns, this holds the points that the program earns.
    std::optional<Rational> outgrown_by{};
    /// These are the points that the tests earned, before marks and overrides.
    std::optional<Rational> test_points{};
    /// These are the judged files, from which the feedback quotes a faulty line.
    Files sources{};
    bool loses_by_prompts = false;
    /// This is what FailingInputFinder::find() returned.
    std::optional<problem::TestResult> failing_input{};

    /// Returns whether the task has no points because of a fault on the grading machine, and not because of
    /// the hand-in.
    bool awaits_the_grader() const;
    bool awaits_the_instructor() const;
};

struct Lateness {
    /// This is the number of days late, rounded up. It is 0 for a hand-in that was in time, and unset if the
    /// count is not known.
    std::optional<int> days = 0;
    /// The penalty is unset if it depends on a time that is not known.
    std::optional<Rational> percent = 0;
    std::string account{};
};

struct StudentResult {
    std::vector<TaskResult> tasks{};
    HandInTime time{};
    Lateness lateness{};
    /// The total is unset if no problem has a score, or if a problem's score, a rubric item or the late
    /// penalty is still undecided.
    std::optional<Rational> total{};
    Rational total_so_far{};
    bool is_overridden = false;
    std::string comment{};
    /// If an override sets a lower total than the student earns, this holds the earned total.
    std::optional<Rational> outgrown_by{};
    /// Holds the points for each item of the assignment's rubric, if that item has been marked.
    std::vector<std::optional<Rational>> rubric{};
    /// Lists the rubric items for which the total waits.
    Words unmarked{};
    /// These are the points that the late penalty takes off.
    Rational late_points{};

    bool awaits_the_grader() const;
};

/// Returns whether passing this test earns points on a problem that does not score itself.
bool earns_points(const problem::TestCase& test, const problem::Problem& problem);

/// Returns the points that a judgement earns. The judgement must have no judge error.
Rational points_of(const Task& task, const problem::Judgement& judgement);

/// Returns false if the task's points have no maximum.
bool are_full_points(const Rational& points, const Task& task);

/// Gives a result that has its judgement the status and the points. `doubt` is Choice::doubt.
void score_task(TaskResult& result, const Task& task, const std::string& doubt);

/// Returns the percentage that a hand-in loses if it is this many days late.
Rational percent_after(int days, const LatePenalty& penalty);
Lateness lateness_of(const HandInTime& time, const std::optional<Timestamp>& extended_deadline,
                     const Assignment& assignment);

/// Returns nothing if no mark gives points for the item.
std::optional<Rational> sum_of_marks(const std::vector<Mark>& marks, const std::string& item);

/// Returns whether the mark is for neither a problem nor an item of the rubric.
bool is_extra(const Mark& mark, const Assignment& assignment);

/// Turns the points that the tests earned into the total. The steps are, in this order: the marks and the
/// overrides on each problem, the other marks, the late penalty, and the overrides on the total.
void add_up(StudentResult& result, const Student& student, const Assignment& assignment);

/// Returns a text like "+2" or "-0.5".
std::string with_sign(const Rational& points);

}  // namespace grader::course
