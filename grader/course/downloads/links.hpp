// This file resolves the symbolic links in a student's hand-in.
#pragma once

#include "course/downloads/unpacking.hpp"

namespace grader::course {

/// Turns each link to another of the student's own `files`, or to a folder of them, into a copy. Targets are
/// looked up among `files` and never on the disk, so no link reaches the answers or a classmate's work.
void copy_link_targets(std::vector<HandedFile>& files);

}  // namespace grader::course
