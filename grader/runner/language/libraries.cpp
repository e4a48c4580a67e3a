#include "runner/language/libraries.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <optional>
#include <string>

#include "base/files.hpp"

namespace grader::runner {
namespace {

/// This limit keeps the cost of one path near a millisecond.
constexpr std::size_t max_stamped_entries = 1000;

using Entries = std::vector<fs::directory_entry>;

/// Returns the entries of the folders in `level`, or nothing if there are more than `room`.
std::optional<Entries> level_below(const Entries& level, std::size_t room) {
    Entries below;
    for (const fs::directory_entry& folder : level) {
        std::error_code error;
        if (!folder.is_directory(error)) continue;
        for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
            if (!is_junk_file(at->path().filename().native())) below.push_back(*at);
            if (below.size() > room) return std::nullopt;
        }
    }
    std::ranges::sort(below, {}, [](const auto& entry) -> auto& { return entry.path().native(); });
    return below;
}

void add_stamps(const fs::path& path, std::string& stamps) {
    std::error_code error;
    Entries level = {fs::directory_entry(path, error)};
    for (std::size_t room = max_stamped_entries; !level.empty(); room -= level.size()) {
        std::optional<Entries> below = level_below(level, room);
        for (const fs::directory_entry& entry : level) {
            struct stat status{};
            if (::stat(entry.path().c_str(), &status) != 0) continue;
            wire::put(stamps, entry.path().native());
            // A folder's modification time changes even when Python only writes a __pycache__ into it. So
            // that time is left out if the folder's entries are stamped.
            if (below && S_ISDIR(status.st_mode)) continue;
            for (const std::int64_t number : {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec})
                wire::put(stamps, number);
        }
        level = std::move(below).value_or(Entries());
    }
}

}  // namespace

Digest stamp_of_libraries(const std::vector<fs::path>& paths) {
    std::string stamps;
    for (const fs::path& path : paths) add_stamps(path, stamps);
    return Digest::of(stamps);
}

}  // namespace grader::runner
