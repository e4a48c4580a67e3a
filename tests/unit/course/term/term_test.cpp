#include "course/term/term.hpp"

#include "course/term/opening.hpp"
#include "support/test_folder.hpp"

namespace grader::course {

using namespace std::chrono_literals;

class TermRules : public ::testing::Test {
protected:
    struct Try {
        std::optional<Rational> points;
        int days_late = 0;
    };

    static constexpr Timestamp due{1000h};

    TermRules() {
        for (std::size_t index = 0; index < assignments.size(); ++index)
            assignments[index] = {.name = "hw",
                                  .tasks = {{"sum", "sum", 100}},
                                  .time_zone = "UTC",
                                  .deadline = due + std::chrono::hours(index),
                                  .late_penalty = {.per_day = 10}};
    }

    /// Each list has the tries at one assignment. A try without points is not judged yet.
    TermGrade graded(const std::vector<std::vector<Try>>& tries, Timestamp now = due + 500h) const {
        std::vector<Work> works;
        for (const std::vector<Try>& own : tries) {
            const Assignment& assignment = assignments.at(works.size());
            Work& work = works.emplace_back(Work{&assignment});
            for (const Try& one : own)
                work.attempts.push_back(
                    {0, 0, one.points ? GradingStatus::graded : GradingStatus::judge_error, one.points,
                     lateness_of({assignment.deadline.value() + 24h * one.days_late}, {}, assignment)});
        }
        return grade_term(settings, works, now);
    }

    static std::string points_in(const TermGrade& term) {
        Words points;
        for (const Grade& grade : term.assignments)
            points.push_back(grade.points ? grade.points->to_string() : "-");
        return join(points, " ") + " = " + (term.total.points ? term.total.points->to_string() : "-");
    }

    std::array<Assignment, 3> assignments;
    CourseSettings settings{"Term"};
};

TEST_F(TermRules, TheLastOrTheBestCounts) {
    EXPECT_EQ(points_in(graded({{{90}, {40}}})), "40 = 40");
    settings.counts = Counts::best;
    EXPECT_EQ(points_in(graded({{{90}, {40}}})), "90 = 90");
    // A better program counts only if it is still better after its penalty.
    EXPECT_EQ(points_in(graded({{{90}, {100, 2}}, {{50}, {100, 2}}})), "90 80 = 170");
}

TEST_F(TermRules, AProgramThatIsNotJudgedLeavesTheGradeOpenUnlessItCannotMatter) {
    EXPECT_EQ(points_in(graded({{{90}, {}}, {{50}}})), "- 50 = -");
    settings.counts = Counts::best;
    EXPECT_EQ(points_in(graded({{{}, {90}}, {{}, {100}}})), "- 100 = -");
}

TEST_F(TermRules, LateDaysGoToTheEarliestDeadlineAndAreNotWasted) {
    settings.late_days = 3;
    std::swap(assignments[0].deadline, assignments[1].deadline);
    EXPECT_EQ(points_in(graded({{{100, 2}}, {{100, 2}}})), "90 100 = 190");
    assignments[1].late_penalty = {.once = 50};
    const TermGrade term = graded({{{100, 2}}, {{100, 4}}});
    EXPECT_EQ(points_in(term), "100 50 = 150");
    EXPECT_EQ(term.total.late_days_left, 1);
}

TEST_F(TermRules, WhatIsMissingCountsOnlyOnceItIsDue) {
    EXPECT_EQ(points_in(graded({{{70}}, {}}, due)), "70 - = 70");
    EXPECT_EQ(points_in(graded({{{70}}, {}})), "70 0 = 70");
    EXPECT_EQ(graded({{{70}}, {}}).total.percent(), Rational(35));
    settings.is_missing_zero = false;
    EXPECT_EQ(graded({{{70}}, {}}).total.percent(), Rational(70));
}

TEST_F(TermRules, DropsTheLowestShareButNeverEverything) {
    settings.drop_lowest = 1;
    assignments[0].tasks[0].points = 10;
    EXPECT_EQ(points_in(graded({{{9}}, {{50}}, {{80}}})), "9 50 80 = 89");
    settings.drop_lowest = 5;
    EXPECT_EQ(points_in(graded({{{9}}, {{50}}, {{80}}})), "9 50 80 = 9");
}

TEST_F(TermRules, AnAssignmentWithoutAPenaltyClosesWhenTheLateDaysEnd) {
    Assignment& assignment = assignments[0];
    EXPECT_EQ(closing_time(assignment, {}, 2), std::nullopt);
    assignment.late_penalty = {.grace = 5min};
    EXPECT_EQ(closing_time(assignment, {}, 2), due + 48h + 5min);
    assignment.closes = due + 1h;
    EXPECT_EQ(closing_time(assignment, {}, 2), due + 1h);
    EXPECT_EQ(closing_time(assignment, due + 3h, 2), due + 3h + 5min);
}

TEST_F(TermRules, AHiddenTestsDataWaitsForEveryoneWhoCanStillUseIt) {
    using enum problem::Show;
    const auto shown = [&](const ReleaseFacts& facts, Timestamp now) {
        const Release release = release_for(assignments[0], facts, now);
        return std::pair(release.level_of(after_due_date), release.level_of(after_published));
    };
    EXPECT_EQ(shown({.are_marks_released = true}, due), std::pair(nothing, nothing));
    EXPECT_EQ(shown({.own_extension = due + 2h}, due + 1h), std::pair(nothing, nothing));
    EXPECT_EQ(shown({}, due + 900h), std::pair(verdict, nothing));
    EXPECT_EQ(shown({.late_days = 1, .are_marks_released = true}, due + 1h), std::pair(verdict, verdict));
    EXPECT_EQ(shown({.longest_extension = due + 2h, .are_marks_released = true}, due + 1h),
              std::pair(verdict, verdict));
    EXPECT_EQ(shown({.are_marks_released = true}, due + 1h), std::pair(everything, everything));
}

}  // namespace grader::course
