// This file refuses downloads that grader does not read. If they were read as a plain layout, their files,
// teams or questions would become students.
#pragma once

#include "course/downloads/layout_detection.hpp"

namespace grader::course {

/// Throws InputError about `path` if the entries come from a platform that grader recognises but does not
/// read.
void refuse_other_platforms(const std::vector<ListedFile>& all, const fs::path& path);

/// Throws InputError about `path` if the names of a plain layout are not those of students.
void refuse_unless_students(const TopEntries& tops, const Words& problem_ids, const fs::path& path);

}  // namespace grader::course
