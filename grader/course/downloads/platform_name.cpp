#include "course/downloads/platform_name.hpp"

#include <charconv>
#include <stdexcept>

#include "base/timestamp.hpp"
#include "course/downloads/blackboard.hpp"
#include "course/downloads/brightspace.hpp"
#include "course/downloads/canvas.hpp"
#include "course/downloads/moodle.hpp"

namespace grader::course {

std::optional<PlatformName> read_platform_name(std::string_view name, Platform platform) {
    if (platform == Platform::canvas) return read_canvas_name(name);
    if (platform == Platform::moodle) return read_moodle_name(name);
    if (platform == Platform::blackboard) return read_blackboard_name(name);
    return platform == Platform::brightspace ? read_brightspace_name(name) : std::nullopt;
}

std::optional<std::uint64_t> platform_number(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() && !text.starts_with('0') ? std::optional(number)
                                                                               : std::nullopt;
}

std::optional<PlatformName> with_attempt_time(PlatformName read, const std::string& time) {
    try {
        read.serial = static_cast<std::uint64_t>(parse_timestamp(time, "UTC").time_since_epoch() /
                                                 std::chrono::seconds(1));
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
    read.submitted = time;
    return read;
}

}  // namespace grader::course
