// This file reads a submission together with the hidden files and empty folders that its sources name, so
// that every command gives a program the same files.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads a file, a folder or a zip, with the hidden files and empty folders that its sources name. The paths
/// for which `is_secret` is true are left out. Throws InputError.
runner::Submission read_with_named_files(const fs::path& path, const PathTest& is_secret = {});

/// `files` holds the visible files of the uploaded `zip`. Adds the hidden files and empty folders of the zip
/// that they name. Returns false if those take more than `room`. Throws InputError if the zip is damaged.
bool add_named_files_of_upload(Files& files, const File& zip, Bytes room);

/// Reads a submission to `package`, which the user named as `package_path`. The package's tests and solutions
/// never become part of the submission, through a link or by lying in its folder. Throws InputError.
runner::Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path);

}  // namespace grader::problem
