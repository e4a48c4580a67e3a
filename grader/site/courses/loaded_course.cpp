#include "site/courses/loaded_course.hpp"

#include <algorithm>

#include "contest/actions/errors.hpp"

namespace grader::site {

std::size_t ServedAssignment::index_of_task(const std::string& task_id) const {
    const auto found = std::ranges::find(assignment.tasks, task_id, &course::Task::id);
    if (found == assignment.tasks.end()) throw contest::NotFound("The assignment has no such problem.");
    return static_cast<std::size_t>(found - assignment.tasks.begin());
}

std::string ServedAssignment::problem_ids() const {
    std::string ids;
    for (std::size_t task = 0; task < tasks.size(); ++task)
        ids += assignment.tasks[task].id + " " + tasks[task].in_use + "\n";
    return ids;
}

CourseRole LoadedCourse::role_of(const contest::Account& account) const {
    if (account.role == contest::Role::admin || staff.contains(account.id)) return CourseRole::staff;
    return by_account.contains(account.id) ? CourseRole::student : CourseRole::none;
}

void LoadedCourse::add_member(const contest::Account& account, const std::string& name, CourseRole role) {
    if (role == CourseRole::staff) staff.insert(account.id);
    if (role != CourseRole::student || by_account.contains(account.id)) return;
    // A username that someone chose must not pass for an id on the roster, in the files or in the gradebook.
    const bool is_taken = std::ranges::any_of(
        students, [&](const Member& other) { return other.student.id == account.username; });
    by_account[account.id] = students.size();
    students.push_back(
        {{account.username + (is_taken ? " (invited)" : ""), name}, account.id, account.username});
}

const ServedAssignment* LoadedCourse::find(const std::string& assignment_id) const {
    const auto found = std::ranges::find(assignments, assignment_id, &ServedAssignment::id);
    return found == assignments.end() ? nullptr : found->get();
}

std::size_t LoadedCourse::index_of(const std::string& assignment_id) const {
    const auto found = std::ranges::find(assignments, assignment_id, &ServedAssignment::id);
    if (found == assignments.end()) throw contest::NotFound("There is no such assignment.");
    return static_cast<std::size_t>(found - assignments.begin());
}

std::size_t LoadedCourse::index_of_student(const std::string& account_id) const {
    const auto found = by_account.find(account_id);
    if (found == by_account.end()) throw contest::NotFound("There is no such student.");
    return found->second;
}

std::vector<std::size_t> LoadedCourse::group_of(std::size_t student, const ServedAssignment& served) const {
    const std::string& group = students[student].group;
    return served.assignment.is_for_groups && !group.empty() ? groups.at(group) : std::vector{student};
}

}  // namespace grader::site
