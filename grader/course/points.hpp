// The pure rules from judgements to a grade. Points are exact, and rounded to hundredths.
#pragma once

#include "course/downloads/hand_in_time.hpp"
#include "course/selection/file_selection.hpp"

namespace grader::course {

struct TaskResult {
    GradingStatus status = GradingStatus::graded;
    /// Why there is no score. That of a judge error is for the instructor alone.
    std::string reason{};
    Words remarks{};
    Words files{};
    std::optional<problem::Judgement> judgement{};
    std::optional<Rational> points{};
    bool is_overridden = false;
    std::string comment{};
    /// What the program earns, if that is more than an override sets.
    std::optional<Rational> outgrown_by{};

    /// Whether the machine, and not the student, kept it from having points.
    bool awaits_the_grader() const;
    bool awaits_the_instructor() const;
};

struct Lateness {
    /// Started days; 0 if it was in time, and unset if that is not known.
    std::optional<int> days = 0;
    /// Unset if it depends on a time that is not known.
    std::optional<Rational> percent = 0;
    std::string account{};
};

struct StudentResult {
    std::vector<TaskResult> tasks{};
    HandInTime time{};
    Lateness lateness{};
    /// Unset if no problem has a score, or if one's score or the late penalty is still open.
    std::optional<Rational> total{};
    Rational total_so_far{};
    bool is_overridden = false;
    std::string comment{};
    /// What the problems add up to, if that is more than an override sets.
    std::optional<Rational> outgrown_by{};

    bool awaits_the_grader() const;
};

/// Whether passing this test earns points on a problem that does not score itself.
bool earns_points(const problem::TestCase& test, const problem::Problem& problem);

/// For a judgement without a judge error.
Rational points_of(const Task& task, const problem::Judgement& judgement);

/// False where the points have no maximum.
bool are_full_points(const Rational& points, const Task& task);

Lateness lateness_of(const HandInTime& time, const std::optional<Instant>& extended_deadline,
                     const Assignment& assignment);

/// Applies the student's overrides and the lateness, and sets the total.
void add_up(StudentResult& result, const Student& student, const Assignment& assignment);

}  // namespace grader::course
