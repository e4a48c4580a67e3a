// This file resolves the symbolic links in a student's hand-in.
#pragma once

#include "course/downloads/unpacking.hpp"

namespace grader::course {

/// Replaces each symlink to another of the student's own `files`, or to a folder of them, with a copy of its
/// target. Targets are looked up among `files` and never on the disk, so no symlink reaches the answers or a
/// classmate's work.
void copy_link_targets(std::vector<HandedFile>& files);

}  // namespace grader::course
