// Resubmissions: which of the files that stand for the same thing is the latest.
#pragma once

#include "course/downloads/unpacking.hpp"

namespace grader::course {

/// The path without the marks of later uploads.
std::string unmarked_path(const std::string& path, Platform platform);

/// The path as it is, and then with fewer and fewer of those marks. Any of them may be the student's own name
/// for it: "task-1.py" may be the first task's, or a second upload of "task.py".
Words possible_paths(const std::string& path, Platform platform);

/// Whether `file` was handed in on a later occasion than `other`. It may still be for something else.
bool is_of_later_attempt(const HandedFile& file, const HandedFile& other, Platform platform);

/// Whether the platform's record shows that `file` was uploaded in place of `other`, in whatever language.
/// `may_be_own_numbers` is false where the numbers of "sum-1.py" and "sum-2.py" can only be Canvas's.
bool supersedes(const HandedFile& file, const HandedFile& other, Platform platform, bool may_be_own_numbers);

/// Without the files and archives of which the platform has a later upload. File times never count.
HandedFiles latest_versions(const HandedFiles& files, Platform platform);

}  // namespace grader::course
