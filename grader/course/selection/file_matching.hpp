// This file determines which problem a file belongs to.
#pragma once

#include "course/assignment.hpp"
#include "course/roster/roster.hpp"

namespace grader::course {

/// Returns whether the path, a suffix of it, or one of its folders matches the pattern, in any letter case.
bool path_matches(const std::string& path, const std::string& pattern);

/// Returns whether `id` is among the words of `name`. Both "TwoSum.java" and "hw1_two_sum.c" mention
/// "two-sum".
bool name_mentions(std::string_view name, std::string_view id);

/// Returns the indices of the tasks that the path belongs to. There are none for a file that all tasks may
/// share.
std::vector<std::size_t> tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                       Platform platform);

/// Returns the result of tasks_of_path, and also the tasks that the path would belong to if a version mark in
/// it were read differently.
std::vector<std::size_t> possible_tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                                Platform platform);

}  // namespace grader::course
