// This file considers the files of a hand-in that no chosen program uses. Such a file may be the work that
// seems to be missing.
#pragma once

#include "course/selection/file_selection.hpp"

namespace grader::course {

/// Leaves a problem without a program open, unless every file is accounted for. Gives a chosen program a
/// doubt if another file may have been meant in its place. A choice whose file an override names in `named`
/// stays as it is.
void weigh_unexplained_files(std::vector<Choice>& choices, const std::vector<HandedFile>& files,
                             const std::vector<Task>& tasks, const Words& named, const FileKinds& kinds,
                             Platform platform);

}  // namespace grader::course
