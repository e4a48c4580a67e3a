// This file handles resubmissions: it finds the latest of the uploads that stand for the same file.
#pragma once

#include "course/downloads/unpacking.hpp"

namespace grader::course {

/// Returns the path without its version marks.
std::string unmarked_path(const std::string& path, Platform platform);

/// Returns the path as it is, and then with fewer and fewer version marks. Any of these may be the student's
/// own name for the file: "task-1.py" may be for the first task, or a second upload of "task.py".
Words possible_paths(const std::string& path, Platform platform);

/// Returns whether `file` was handed in on a later occasion than `other`. A later file does not necessarily
/// replace `other`.
bool is_of_later_attempt(const HandedFile& file, const HandedFile& other, Platform platform);

/// Returns whether the platform's record shows that `file` was uploaded in place of `other`, in whatever
/// language. `may_be_own_numbers` is false where the numbers of "sum-1.py" and "sum-2.py" can only be
/// Canvas's.
bool supersedes(const HandedFile& file, const HandedFile& other, Platform platform, bool may_be_own_numbers);

/// Drops the files and archives of which the platform has a later upload. Modification times are ignored.
HandedFiles latest_versions(const HandedFiles& files, Platform platform);

}  // namespace grader::course
