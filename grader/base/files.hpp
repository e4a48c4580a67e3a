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

/// Readers see the old file or the whole new one. Missing folders are made.
void write_file_atomically(const fs::path& path, std::string_view content, mode_t mode = 0666);
/// Removes what a kill in the middle of that may have left. Nobody else may be writing in the folder.
void remove_partial_files(const fs::path& folder);

/// Whether `path` is `folder` or lies beneath it, by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Absolute, and without ".", ".." or a last slash. Links are not followed.
fs::path normal_path(const fs::path& path);

/// The last part of a path as the user thinks of it, also for "." and "name/".
std::string base_name(const fs::path& path);

/// What editors and archivers leave behind: hidden files, __MACOSX, backups.
bool is_litter(std::string_view name);

/// A folder's entries, sorted and without litter; none if there is no such folder.
std::vector<fs::path> entries_of(const fs::path& folder);

/// A build folder, virtual environment or the like, which a tool made beside someone's own files.
bool is_tools_folder(const fs::path& path);

using PathTest = std::function<bool(const fs::path&)>;

/// The regular files beneath `folder`, relative to it, sorted and without litter. Links are followed.
/// Throws InputError for a link that loops or leads nowhere.
std::vector<std::string> files_beneath(const fs::path& folder, const PathTest& leave_out = {});

/// Those files, with their contents.
Files read_tree(const fs::path& folder);

/// The variable's value, unless it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// `$variable/grader`, else `$HOME/fallback/grader`, by the XDG base directory rules.
std::optional<fs::path> xdg_folder(const char* variable, const char* fallback);

}  // namespace grader
