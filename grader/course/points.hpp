// This file has the pure rules that turn judgements into a grade. Points are exact, and are rounded to
// hundredths.
#pragma once

#include "course/downloads/hand_in_time.hpp"
#include "course/selection/file_selection.hpp"

namespace grader::course {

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
    /// The total is unset if no problem has a score, or if a problem's score or the late penalty is still
    /// undecided.
    std::optional<Rational> total{};
    Rational total_so_far{};
    bool is_overridden = false;
    std::string comment{};
    /// If an override sets a lower total than the student earns, this holds the earned total.
    std::optional<Rational> outgrown_by{};

    bool awaits_the_grader() const;
};

/// Returns whether passing this test earns points on a problem that does not score itself.
bool earns_points(const problem::TestCase& test, const problem::Problem& problem);

/// Returns the points that a judgement earns. The judgement must have no judge error.
Rational points_of(const Task& task, const problem::Judgement& judgement);

/// Returns false if the task's points have no maximum.
bool are_full_points(const Rational& points, const Task& task);

Lateness lateness_of(const HandInTime& time, const std::optional<Timestamp>& extended_deadline,
                     const Assignment& assignment);

/// Applies the student's overrides and the lateness, and sets the total.
void add_up(StudentResult& result, const Student& student, const Assignment& assignment);

}  // namespace grader::course
