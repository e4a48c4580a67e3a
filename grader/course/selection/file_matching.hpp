// Which problem a file is for.
#pragma once

#include "course/assignment.hpp"
#include "course/roster/roster.hpp"

namespace grader::course {

/// Whether the path, its end or a folder on it matches, in any letter case.
bool path_matches(const std::string& path, const std::string& pattern);

/// Whether a name has this one among its words: "TwoSum.java" and "hw1_two_sum.c" have "two-sum".
bool name_mentions(std::string_view name, std::string_view id);

/// The indices of the tasks that the path is for: none for a file that all may share.
std::vector<std::size_t> tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                       Platform platform);

/// Those, and the tasks that it would be for if a mark in its name were read otherwise.
std::vector<std::size_t> possible_tasks_of_path(const std::string& path, const std::vector<Task>& tasks,
                                                Platform platform);

}  // namespace grader::course
