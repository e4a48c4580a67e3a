// This file has the pure rules that span a term: which hand-in counts, where late days go, what is missing
// and what is dropped. Each assignment's points come from add_up(), as in `grade`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "course/points.hpp"
#include "course/students.hpp"
#include "course/term/course_settings.hpp"

namespace grader::course {

/// An attempt is the part of one hand-in that is for one problem.
struct Attempt {
    std::int64_t id = 0;
    /// This is an index into Assignment::tasks.
    std::size_t task = 0;
    /// An attempt that is not judged yet has the status `judge_error`, because it too awaits the grader.
    GradingStatus status = GradingStatus::graded;
    std::optional<Rational> points{};
    /// The lateness is that of the hand-in, before any late day is spent.
    Lateness lateness{};
};

/// All that one student has done for one assignment.
struct Work {
    const Assignment* assignment = nullptr;
    Student student{};
    /// The attempts are in the order of their times.
    std::vector<Attempt> attempts{};
    /// This is false where a hand-in may exist that is not known here.
    bool may_be_missing = true;
    /// This is true if the marks or the extensions have an error, so that no total can be given.
    bool is_in_doubt = false;
    /// This is true if tests or marks are still kept from the student. The term's total then leaves it out.
    bool is_partial = false;
};

struct Grade {
    /// The points are unset while they are undecided, and where nothing is due or handed in.
    std::optional<Rational> points{};
    int late_days_used = 0;
    bool is_missing = false;
    bool is_dropped = false;
    /// This is true if something was handed in or marked, but the points cannot be given yet.
    bool is_undecided = false;
};

struct AssignmentGrade : Grade {
    StudentResult result{};
    /// For each task, this is the index of the attempt that counts.
    std::vector<std::optional<std::size_t>> counted{};
};

struct TermTotal {
    /// The points are unset if an assignment that is due is undecided, or if no assignment has points.
    std::optional<Rational> points{};
    std::optional<Rational> worth{};
    /// The count is unset if it depends on a time of handing in that is not known.
    std::optional<int> late_days_left{};

    std::optional<Rational> percent() const;
};

struct TermGrade {
    /// There is a grade for each Work.
    std::vector<AssignmentGrade> assignments{};
    TermTotal total{};
};

/// Grades one student's term. Late days are spent in the order of the deadlines, and only as far as they
/// lower a penalty. The assignments with the lowest share of their points are dropped, but never the last
/// one.
TermGrade grade_term(const CourseSettings& settings, std::span<const Work> works, Timestamp now);

}  // namespace grader::course
