#include "course/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/checked_value.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

/// Applies the overrides that set points, and then adds the adjustments. If `can_start_at_zero` is true, an
/// adjustment also applies where there are no points yet.
template <class Result>
void apply_overrides(const std::vector<const Override*>& changes, Result& result,
                     std::optional<Rational>& points, bool can_start_at_zero) {
    std::optional<Rational> adjustment;
    for (const Override* change : changes) {
        std::string comment = change->comment;
        if (change->is_adjustment) {
            adjustment = adjustment.value_or(0) + checked_value(change->points);
            comment = fmt::format("{} points: {}", with_sign(checked_value(change->points)), comment);
        } else if (change->points) {
            if (points > change->points) result.outgrown_by = points;
            points = change->points;
            result.is_overridden = true;
        }
        result.comment += (result.comment.empty() || comment.empty() ? "" : " ") + comment;
    }
    if (adjustment && (points || can_start_at_zero))
        points = std::max(points.value_or(0) + *adjustment, Rational(0));
}

/// Fills in the rubric, and returns the sum of the marks that are not for a problem, if any has points.
std::optional<Rational> add_other_marks(StudentResult& result, const Student& student,
                                        const Assignment& assignment) {
    for (const RubricItem& item : assignment.rubric) {
        if (!result.rubric.emplace_back(sum_of_marks(student.marks, item.id)))
            result.unmarked.push_back(item.id);
    }
    std::optional<Rational> sum;
    for (const Mark& mark : student.marks) {
        if (mark.points && std::ranges::count(assignment.tasks, mark.item, &Task::id) == 0)
            sum = sum.value_or(0) + *mark.points;
    }
    return sum;
}

std::string cause_of_judge_error(const problem::Judgement& judgement) {
    const auto test = std::ranges::find(judgement.tests, problem::Verdict::JE, &problem::TestResult::verdict);
    return test == judgement.tests.end() ? judgement.message : test->name + ": " + test->message;
}

/// Returns the number of days from the deadline to `time`, rounded up. Returns 0 if `time` is not late.
int started_days_after(Timestamp deadline, Timestamp time, const std::string& zone) {
    auto days = static_cast<int>(std::chrono::ceil<std::chrono::days>(time - deadline).count());
    if (days <= 0) return 0;
    // A day on which daylight saving time starts or ends has 23 or 25 hours.
    if (days > 1 && time <= days_later(deadline, days - 1, zone)) return days - 1;
    return time > days_later(deadline, days, zone) ? days + 1 : days;
}

Lateness lateness_without_time(const HandInTime& time, bool has_extension, const Assignment& assignment) {
    const LatePenalty& penalty = assignment.late_penalty;
    const Rational least = percent_after(1, penalty);
    if (time.is_marked_late == true) {
        const bool grows = penalty.per_day > 0 && least < penalty.most;
        const bool may_be_excused = has_extension || penalty.grace > std::chrono::minutes(0);
        if (least == 0 || !(grows || may_be_excused)) return {std::nullopt, least, "marked late by Canvas"};
        return {std::nullopt, std::nullopt, "marked late by Canvas, which does not say by how much"};
    }
    const bool has_deadline = assignment.deadline || has_extension;
    if (time.is_marked_late == false || !has_deadline || assignment.hand_in_time == TimeSource::on_time)
        return {};
    if (least == 0) return {std::nullopt, 0};
    const std::string reason = time.why_unknown.empty() ? "" : ", since " + time.why_unknown;
    return {std::nullopt, std::nullopt, "the time of handing in is not known" + reason};
}

}  // namespace

bool TaskResult::awaits_the_grader() const {
    return !points && (status == GradingStatus::language_missing || status == GradingStatus::judge_error);
}

bool TaskResult::awaits_the_instructor() const {
    return !points && (status == GradingStatus::unclear || status == GradingStatus::unreadable ||
                       status == GradingStatus::no_source);
}

bool StudentResult::awaits_the_grader() const {
    return !total && std::ranges::any_of(tasks, &TaskResult::awaits_the_grader);
}

bool earns_points(const problem::TestCase& test, const problem::Problem& problem) {
    return !test.is_sample || std::ranges::all_of(problem.tests, &problem::TestCase::is_sample);
}

Rational points_of(const Task& task, const problem::Judgement& judgement) {
    const problem::Problem& problem = task.problem;
    if (problem.is_scored) {
        const Rational score = judgement.score.value_or(0);
        return (task.points ? *task.points * score / checked_value(task.best_score) : score)
            .rounded(point_decimals);
    }
    const auto counts = [&](const problem::TestCase& test) { return earns_points(test, problem); };
    const auto passed = std::ranges::count_if(judgement.tests, [&](const problem::TestResult& test) {
        return test.verdict == problem::Verdict::AC && counts(problem.tests[test.index]);
    });
    return (checked_value(task.worth()) * passed / std::ranges::count_if(problem.tests, counts))
        .rounded(point_decimals);
}

bool are_full_points(const Rational& points, const Task& task) {
    const std::optional<Rational> worth = task.worth();
    return worth && points >= worth->rounded(point_decimals);
}

Rational percent_after(int days, const LatePenalty& penalty) {
    return days == 0 ? 0 : std::min(penalty.once + penalty.per_day * days, penalty.most);
}

void score_task(TaskResult& result, const Task& task, const std::string& doubt) {
    const problem::Judgement& judgement = checked_value(result.judgement);
    if (judgement.has_judge_error()) {
        result.status =
            judgement.language_missing ? GradingStatus::language_missing : GradingStatus::judge_error;
        result.reason = (judgement.language_missing ? "" : "judge error: ") + cause_of_judge_error(judgement);
        return;
    }
    result.points = points_of(task, judgement);
    if (!doubt.empty() && !are_full_points(*result.points, task)) result = {GradingStatus::unclear, doubt};
}

Lateness lateness_of(const HandInTime& time, const std::optional<Timestamp>& extended_deadline,
                     const Assignment& assignment) {
    const LatePenalty& penalty = assignment.late_penalty;
    const std::optional<Timestamp> deadline = extended_deadline ? extended_deadline : assignment.deadline;
    Lateness late;
    if (time.at && deadline) {
        const int days = started_days_after(*deadline + penalty.grace, *time.at, assignment.time_zone);
        if (days == 0) return late;
        const std::string when = fmt::format("(handed in {}{}, by {})", time.earliest ? "no later than " : "",
                                             format_timestamp(*time.at, assignment.time_zone), time.source);
        late = {days, percent_after(days, penalty),
                count_of(static_cast<std::size_t>(days), "day") + " late " + when};
        const int fewest = started_days_after(*deadline + penalty.grace, time.earliest.value_or(*time.at),
                                              assignment.time_zone);
        if (fewest != days) {
            const bool is_same_penalty = late.percent == percent_after(fewest, penalty);
            late = {std::nullopt, is_same_penalty ? late.percent : std::nullopt,
                    "the time of handing in is not known " + when};
        }
    } else {
        late = lateness_without_time(time, extended_deadline.has_value(), assignment);
    }
    if (late.percent > Rational(0))
        late.account += fmt::format(": {}% off", checked_value(late.percent).to_string());
    return late;
}

std::optional<Rational> sum_of_marks(const std::vector<Mark>& marks, const std::string& item) {
    std::optional<Rational> sum;
    for (const Mark& mark : marks) {
        if (mark.points && mark.item == item) sum = sum.value_or(0) + *mark.points;
    }
    return sum;
}

bool is_extra(const Mark& mark, const Assignment& assignment) {
    return std::ranges::count(assignment.tasks, mark.item, &Task::id) == 0 &&
           std::ranges::count(assignment.rubric, mark.item, &RubricItem::id) == 0;
}

std::string with_sign(const Rational& points) {
    return (points < 0 ? "" : "+") + points.to_string();
}

void add_up(StudentResult& result, const Student& student, const Assignment& assignment) {
    std::map<std::string, std::vector<const Override*>> changes;
    for (const Override* change : student.overrides) changes[change->task].push_back(change);
    Rational sum = 0;
    for (std::size_t index = 0; index < result.tasks.size(); ++index) {
        TaskResult& task = result.tasks[index];
        const std::vector<const Override*>& own = changes[assignment.tasks[index].id];
        const bool starts_at_zero = task.status == GradingStatus::nothing_handed_in;
        task.test_points = task.points;
        if (const std::optional<Rational> marked = sum_of_marks(student.marks, assignment.tasks[index].id);
            marked && (task.points || starts_at_zero))
            task.points = std::max(task.points.value_or(0) + *marked, Rational(0));
        apply_overrides(own, task, task.points, starts_at_zero);
        task.is_overridden = task.is_overridden || std::ranges::any_of(own, &Override::is_adjustment);
        sum = sum + task.points.value_or(0);
    }
    const auto is_open = [](const TaskResult& task) {
        return task.awaits_the_grader() || task.awaits_the_instructor();
    };
    const std::optional<Rational> marked = add_other_marks(result, student, assignment);
    sum = std::max(sum + marked.value_or(0), Rational(0));
    const bool has_points = marked || std::ranges::any_of(result.tasks, [](const TaskResult& task) {
                                return task.points.has_value();
                            });
    // Someone who handed in nothing has nothing to be marked.
    if (!has_points && std::ranges::none_of(result.tasks, is_open)) result.unmarked.clear();
    const std::optional<Rational>& percent = result.lateness.percent;
    result.total_so_far = (sum * (100 - percent.value_or(0)) / 100).rounded(point_decimals);
    result.late_points = sum - result.total_so_far;
    const bool is_settled =
        std::ranges::none_of(result.tasks, is_open) && result.unmarked.empty() && (percent || sum == 0);
    if (is_settled && has_points) result.total = result.total_so_far;
    apply_overrides(changes[""], result, result.total, is_settled);
    // Problems without a score yet can only raise total_so_far, so the earned total is certain to exceed the
    // override.
    if (percent && result.total && result.is_overridden && result.total_so_far > *result.total)
        result.outgrown_by = result.total_so_far;
}

}  // namespace grader::course
