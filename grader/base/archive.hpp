// This file unpacks an untrusted zip, such as a problem package, within limits on its size and its entries.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "base/bundle.hpp"
#include "base/units.hpp"

namespace grader {

struct ArchiveLimits {
    Bytes total_size = 0;
    std::size_t entries = 0;
};

/// Returns whether the name ends in .zip or .kpp, in upper or lower case.
bool is_archive_name(const std::filesystem::path& path);

/// Calls `visit` for each file in a zip. Files that is_junk_file() matches, such as .DS_Store, are left out,
/// except for the `kept_names`. A symlink becomes a copy of its target. Folders that wrap everything else are
/// dropped from the names, so "top/a" and "top/in/b" become "a" and "in/b".
///
/// Throws InputError before any visit if a path or symlink leaves the archive, or if the archive exceeds
/// `limits`. Damaged content throws only when it is read, so some files may have been visited by then.
void read_archive(const std::filesystem::path& path, const ArchiveLimits& limits,
                  const std::function<void(File)>& visit, const std::set<std::string>& kept_names = {});

}  // namespace grader
