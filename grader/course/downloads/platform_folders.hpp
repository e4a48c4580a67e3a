// Which platform named the hand-ins, and in which folders its names are.
#pragma once

#include <optional>
#include <set>

#include "course/downloads/hand_ins.hpp"

namespace grader::course {

/// How many folders may lie above a download.
inline constexpr std::size_t deepest_download = 4;

/// The folders whose names a platform gave, by their own parts.
struct PlatformFolders {
    Layout layout = Layout::plain;
    std::set<Words> folders{};
    /// How many names it gave.
    std::size_t count = 0;

    /// How many of the first parts lead to one of the folders, or towards one.
    std::size_t depth_of(const Words& parts) const;
};

bool is_named_by_a_platform(const std::string& name);

/// Those of the platform that gave the most names, or of the `wanted` one. The layout is plain if there are
/// none.
PlatformFolders find_platform_folders(const std::vector<ListedFile>& all, const FileKinds& kinds,
                                      std::optional<Layout> wanted);

}  // namespace grader::course
