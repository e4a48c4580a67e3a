// This file reads a submission together with the hidden files and empty folders that its source code
// mentions, so that every command gives a program the same files.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads a file, a folder or a zip, with the hidden files and empty folders that its source code mentions.
/// The paths for which `is_secret` is true are left out. Throws InputError.
runner::Submission read_with_named_files(const fs::path& path, const PathTest& is_secret = {});

/// `files` holds the visible files of the uploaded `zip`. Adds the hidden files and empty folders of the zip
/// that the visible files mention. Returns false if the added files need more than `room` bytes. Throws
/// InputError if the zip is damaged.
bool add_named_files_of_upload(Files& files, const File& zip, Bytes room);

/// Reads a submission that is to be judged on `package`, whose path the user gave as `package_path`. The
/// package's tests and solutions never become part of the submission, whether through a symlink or by being
/// in the submission's folder. Throws InputError.
runner::Submission read_hand_in(const fs::path& path, const Package& package, const fs::path& package_path);

}  // namespace grader::problem
