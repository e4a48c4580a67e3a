// This file finds which platform named the hand-ins, and in which folders those names are.
#pragma once

#include <optional>
#include <set>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// A download may be nested at most this many folders deep.
inline constexpr std::size_t deepest_download = 4;

/// This holds the paths of the folders whose entries a platform named.
struct PlatformFolders {
    Layout layout = Layout::plain;
    std::set<Words> folders{};
    /// This counts the names that the platform gave.
    std::size_t count = 0;

    /// Returns how many of the first `parts` match the path of one of these folders, or a prefix of such a
    /// path.
    std::size_t depth_of(const Words& parts) const;
};

bool is_named_by_a_platform(const std::string& name);

/// Returns the folders of the `wanted` platform, or else of the platform that gave the most names. The layout
/// is plain if no platform gave any.
PlatformFolders find_platform_folders(const std::vector<ListedFile>& all, const FileKinds& kinds,
                                      std::optional<Layout> wanted);

}  // namespace grader::course
