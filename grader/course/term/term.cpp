#include "course/term/term.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/checked_value.hpp"
#include "course/term/opening.hpp"

namespace grader::course {
namespace {

using CountedAttempts = std::vector<std::optional<std::size_t>>;

/// Spends late days on the lateness, and returns how many.
int spend_late_days(Lateness& lateness, const std::optional<int>& left, const LatePenalty& penalty) {
    if (lateness.days == 0 || left == 0) return 0;
    if (!lateness.days || !left) {
        if (lateness.percent != Rational(0)) lateness.percent.reset();
        return 0;
    }
    const int days = *lateness.days;
    const int used = std::min(days, *left);
    const Rational percent = percent_after(days - used, penalty);
    if (percent > 0 && percent == lateness.percent) return 0;
    lateness = {days, percent,
                fmt::format("{} late, with {} used", count_of(static_cast<std::size_t>(days), "day"),
                            count_of(static_cast<std::size_t>(used), "late day"))};
    if (percent > 0) lateness.account += fmt::format(": {}% off", percent.to_string());
    return used;
}

/// Chooses among the first `count` attempts. Under `best`, an attempt without points keeps its problem
/// undecided as long as it could still turn out best.
CountedAttempts choose_attempts(const Work& work, std::size_t count, Counts counts) {
    const std::vector<Task>& tasks = work.assignment->tasks;
    CountedAttempts chosen(tasks.size());
    CountedAttempts unjudged(tasks.size());
    CountedAttempts unclear(tasks.size());
    for (std::size_t index = 0; index < count; ++index) {
        const Attempt& attempt = work.attempts[index];
        std::optional<std::size_t>& best = chosen[attempt.task];
        if (counts == Counts::last || attempt.points) {
            if (counts == Counts::last || !best || attempt.points >= work.attempts[*best].points)
                best = index;
            unclear[attempt.task].reset();
        } else {
            (TaskResult{attempt.status}.awaits_the_grader() ? unjudged : unclear)[attempt.task] = index;
        }
    }
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        const std::optional<std::size_t> open = std::max(unjudged[task], unclear[task]);
        const std::optional<std::size_t> best = chosen[task];
        if (open && !(best && are_full_points(checked_value(work.attempts[*best].points), tasks[task])))
            chosen[task] = open;
    }
    return chosen;
}

AssignmentGrade grade_attempts(const Work& work, CountedAttempts counted,
                               const std::optional<int>& late_days_left) {
    AssignmentGrade grade;
    for (const std::optional<std::size_t>& index : counted) {
        TaskResult& task = grade.result.tasks.emplace_back(
            TaskResult{GradingStatus::nothing_handed_in, "nothing handed in"});
        if (!index) continue;
        task = {work.attempts[*index].status};
        task.points = work.attempts[*index].points;
    }
    // As in `grade`, the newest program that counts decides how late the whole assignment is.
    if (const std::optional<std::size_t> newest = std::ranges::max(counted)) {
        grade.result.lateness = work.attempts[*newest].lateness;
        grade.late_days_used =
            spend_late_days(grade.result.lateness, late_days_left, work.assignment->late_penalty);
    }
    add_up(grade.result, work.student, *work.assignment);
    grade.counted = std::move(counted);
    return grade;
}

/// Under `best`, a better program that is later may lose more than it gains. So the attempts up to each
/// change in lateness are graded, and the first of the best totals counts.
AssignmentGrade grade_best_attempts(const Work& work, const std::optional<int>& late_days_left) {
    std::optional<AssignmentGrade> best;
    for (std::size_t count = 1; count <= work.attempts.size(); ++count) {
        if (count < work.attempts.size() &&
            work.attempts[count].lateness.days == work.attempts[count - 1].lateness.days)
            continue;
        AssignmentGrade grade =
            grade_attempts(work, choose_attempts(work, count, Counts::best), late_days_left);
        const bool is_open = std::ranges::any_of(grade.result.tasks, [](const TaskResult& task) {
            return task.awaits_the_grader() || task.awaits_the_instructor();
        });
        if (!best || grade.result.total_so_far > best->result.total_so_far ||
            (is_open && count == work.attempts.size()))
            best = std::move(grade);
    }
    return std::move(checked_value(best));
}

AssignmentGrade grade_work(const CourseSettings& settings, const Work& work,
                           const std::optional<int>& late_days_left, Timestamp now) {
    AssignmentGrade grade =
        settings.counts == Counts::best && !work.attempts.empty()
            ? grade_best_attempts(work, late_days_left)
            : grade_attempts(work, choose_attempts(work, work.attempts.size(), Counts::last), late_days_left);
    if (work.is_in_doubt) grade.result.total.reset();
    grade.points = grade.result.total;
    grade.is_undecided =
        !grade.points && (!work.attempts.empty() || !grade.result.unmarked.empty() || work.is_in_doubt);
    grade.is_missing = !grade.points && !grade.is_undecided && work.may_be_missing &&
                       !work.assignment->is_draft &&
                       is_due(*work.assignment, work.student.extended_deadline, now);
    if (grade.is_missing && settings.is_missing_zero) grade.points = 0;
    return grade;
}

void drop_lowest(std::size_t count, std::span<const Work> works, std::vector<AssignmentGrade>& grades) {
    // Of two equal shares, the assignment with more points is dropped.
    std::vector<std::tuple<Rational, Rational, std::size_t>> shares;
    for (std::size_t index = 0; index < works.size() && count > 0; ++index) {
        const Rational worth = works[index].assignment->worth().value_or(0);
        if (const std::optional<Rational>& points = grades[index].points;
            points && !works[index].is_partial && worth > 0)
            shares.emplace_back(*points / worth, 0 - worth, index);
    }
    std::ranges::sort(shares);
    for (std::size_t place = 0; place < count && place + 1 < shares.size(); ++place)
        grades[std::get<2>(shares[place])].is_dropped = true;
}

void add_up_term(std::span<const Work> works, TermGrade& term, Timestamp now) {
    bool is_undecided = false;
    std::optional<Rational> worth = 0;
    for (std::size_t index = 0; index < works.size(); ++index) {
        const Work& work = works[index];
        const AssignmentGrade& grade = term.assignments[index];
        if (work.is_partial || grade.is_dropped) continue;
        const bool has_deadline = deadline_with(*work.assignment, work.student.extended_deadline).has_value();
        if (grade.is_undecided &&
            (!has_deadline || is_due(*work.assignment, work.student.extended_deadline, now)))
            is_undecided = true;
        if (!grade.points) continue;
        term.total.points = term.total.points.value_or(0) + *grade.points;
        const std::optional<Rational> own_worth = work.assignment->worth();
        worth = worth && own_worth ? std::optional(*worth + *own_worth) : std::nullopt;
    }
    if (is_undecided) term.total.points.reset();
    if (term.total.points) term.total.worth = worth;
}

}  // namespace

std::optional<Rational> TermTotal::percent() const {
    if (!points || !worth || *worth <= 0) return std::nullopt;
    return (100 * *points / *worth).rounded(point_decimals);
}

TermGrade grade_term(const CourseSettings& settings, std::span<const Work> works, Timestamp now) {
    std::vector<std::size_t> order(works.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return works[index].assignment->deadline; });
    TermGrade term{std::vector<AssignmentGrade>(works.size())};
    std::optional<int>& left = term.total.late_days_left = settings.late_days;
    for (const std::size_t index : order) {
        const AssignmentGrade& grade = term.assignments[index] =
            grade_work(settings, works[index], left, now);
        if (left && *left > 0)
            left = grade.result.lateness.days ? std::optional(*left - grade.late_days_used) : std::nullopt;
    }
    drop_lowest(settings.drop_lowest, works, term.assignments);
    add_up_term(works, term, now);
    return term;
}

}  // namespace grader::course
