#include "course/term/opening.hpp"

#include <algorithm>

#include "course/points.hpp"

namespace grader::course {
namespace {

std::optional<Timestamp> end_of_late_days(const Assignment& assignment,
                                          const std::optional<Timestamp>& extended, int late_days) {
    const std::optional<Timestamp> deadline = deadline_with(assignment, extended);
    if (!deadline) return std::nullopt;
    const Timestamp end = *deadline + assignment.late_penalty.grace;
    return late_days == 0 ? end : days_later(end, late_days, assignment.time_zone);
}

}  // namespace

bool has_opened(const Assignment& assignment, Timestamp now) {
    return !assignment.is_draft && assignment.opens.value_or(now) <= now;
}

std::optional<Timestamp> deadline_with(const Assignment& assignment,
                                       const std::optional<Timestamp>& extended) {
    return extended ? extended : assignment.deadline;
}

bool is_due(const Assignment& assignment, const std::optional<Timestamp>& extended, Timestamp now) {
    return end_of_late_days(assignment, extended, 0).value_or(now) < now;
}

std::optional<Timestamp> closing_time(const Assignment& assignment, const std::optional<Timestamp>& extended,
                                      int late_days) {
    if (assignment.closes) return std::max(assignment.closes, end_of_late_days(assignment, extended, 0));
    if (percent_after(1, assignment.late_penalty) > 0) return std::nullopt;
    return end_of_late_days(assignment, extended, late_days);
}

Release release_for(const Assignment& assignment, const ReleaseFacts& facts, Timestamp now) {
    const auto has_passed = [&](const std::optional<Timestamp>& time) { return time && *time < now; };
    const bool is_own_time_over =
        is_due(assignment, facts.own_extension, now) ||
        has_passed(closing_time(assignment, facts.own_extension, facts.late_days)) ||
        (facts.are_marks_released && !deadline_with(assignment, facts.own_extension));
    if (!is_own_time_over) return no_release;
    const std::optional<Timestamp> longest = std::max(facts.longest_extension, assignment.deadline);
    const bool is_over_for_all =
        has_passed(closing_time(assignment, longest, facts.late_days)) ||
        (facts.are_marks_released &&
         (!longest || has_passed(end_of_late_days(assignment, longest, facts.late_days))));
    const problem::Show level = is_over_for_all ? problem::Show::everything : problem::Show::verdict;
    return {level, facts.are_marks_released ? level : problem::Show::nothing};
}

}  // namespace grader::course
