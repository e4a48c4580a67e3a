// This file reads, writes and lists files, works with paths, and reads environment variables.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bundle.hpp"

namespace grader {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path);

/// Writes a file so that a reader sees either the old file or the whole new file. Missing folders are made.
void write_file_atomically(const fs::path& path, std::string_view content, mode_t mode = 0666);
/// Removes the temporary files that write_file_atomically() may leave in `folder` when its process is killed.
/// Nobody else may be writing in the folder.
void remove_partial_files(const fs::path& folder);

/// Returns whether `path` is `folder` or is beneath it. The comparison is lexical, so symlinks are not
/// followed.
bool is_within(const fs::path& path, const fs::path& folder);

/// Returns the path as an absolute path without ".", ".." or a trailing slash. Symlinks are not followed.
fs::path normal_path(const fs::path& path);

/// Returns the last part of the normalized path: "name" for "name/", and the current folder's name for ".".
std::string base_name(const fs::path& path);

/// Returns whether a name is junk that editors, archivers and operating systems leave behind: a hidden file,
/// a backup such as "a.c~", __MACOSX or Thumbs.db. DOMjudge's .timelimit is not junk.
bool is_junk_file(std::string_view name);

/// Returns a folder's entries, sorted and without junk files. The list is empty if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder);

/// Returns whether `path` is a folder that a tool generated, such as a build folder, a virtual environment or
/// node_modules.
bool is_generated_folder(const fs::path& path);

/// Returns whether `path` is a symlink that leads nowhere.
bool is_dangling(const fs::path& path);

using PathTest = std::function<bool(const fs::path&)>;

/// Returns the regular files beneath `folder`, relative to it, sorted and without junk files. A file or
/// folder for which `leave_out` returns true is skipped. Symlinks are followed, and a symlink that loops or
/// dangles throws InputError.
std::vector<std::string> files_beneath(const fs::path& folder, const PathTest& leave_out = {});

/// Reads all the files that files_beneath() lists. None is marked as executable.
Files read_tree(const fs::path& folder);

/// Returns the variable's value, or nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// Returns grader's folder by the XDG base directory rules: `$variable/grader` if the variable holds an
/// absolute path, or else `$HOME/fallback/grader`. Returns nothing if HOME is needed and is not set.
std::optional<fs::path> xdg_folder(const char* variable, const char* fallback);

}  // namespace grader
