// This file considers the files of a hand-in that no chosen program uses. Such a file may be the work that
// seems to be missing.
#pragma once

#include "course/selection/file_selection.hpp"

namespace grader::course {

/// If a problem has no program, leaves its score for the instructor to decide, unless every file is accounted
/// for. Sets Choice::doubt if another file may have been meant in place of the chosen program. A choice that
/// the instructor made in an override (`named`) stays as it is.
void weigh_unexplained_files(std::vector<Choice>& choices, const std::vector<HandedFile>& files,
                             const std::vector<Task>& tasks, const Words& named, const FileKinds& kinds,
                             Platform platform);

}  // namespace grader::course
