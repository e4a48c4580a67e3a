// This file finds a student's files for an exercise, which names the files that it wants.
#pragma once

#include "course/selection/file_selection.hpp"

namespace grader::course {

/// Returns whether the task is an exercise that asks for a file of this name, in whatever folder.
bool asks_for(const Task& task, const std::string& path);

/// Chooses among `pool`, which holds the latest versions of the files that may be for the task. `named` is
/// the file that an override names in place of a wanted one, or an empty string. The status is `no_source` or
/// `unclear` if the pool has no wanted file.
Choice choose_exercise_files(const HandedFiles& pool, const Task& task, const std::string& named,
                             const FileKinds& kinds, Platform platform);

}  // namespace grader::course
