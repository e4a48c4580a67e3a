#pragma once

#include <filesystem>
#include <functional>

#include "base/bundle.hpp"
#include "base/units.hpp"

namespace grader {

struct ArchiveLimits {
    Bytes total_size = 0;
    std::size_t entries = 0;
};

/// By its ending: .zip or .kpp.
bool is_archive_name(const std::filesystem::path& path);

/// Calls `visit` for each file in a zip. Litter is left out, a link becomes a copy of what it points to, and
/// folders that wrap everything else are dropped from the names. Throws InputError, before any visit, for a
/// path or link that leaves the archive or for sizes past the limits; and for damage, when it is met.
void read_archive(const std::filesystem::path& path, const ArchiveLimits& limits,
                  const std::function<void(File)>& visit);

}  // namespace grader
