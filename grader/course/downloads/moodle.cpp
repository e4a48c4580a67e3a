#include "course/downloads/moodle.hpp"

#include <string>

namespace grader::course {

std::optional<PlatformName> read_moodle_name(std::string_view name) {
    constexpr std::string_view marker = "_assignsubmission_";
    const std::size_t end = name.find(marker);
    if (end == std::string_view::npos || end == 0) return std::nullopt;
    const std::string owner(name.substr(0, end));
    const std::size_t gap = owner.rfind('_');
    const bool has_number = gap != std::string::npos && gap + 1 < owner.size() &&
                            owner.find_first_not_of("0123456789", gap + 1) == std::string::npos;
    // The marker is followed by the name of the plugin that took the hand-in, and then by the file's name.
    const std::size_t file = name.find('_', end + marker.size());
    return PlatformName{{has_number ? owner.substr(gap + 1) : owner,
                         has_number ? owner.substr(0, gap) : owner, Platform::moodle},
                        std::string(file == std::string_view::npos ? "" : name.substr(file + 1))};
}

}  // namespace grader::course
