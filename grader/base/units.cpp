#include "base/units.hpp"

#include <fmt/core.h>

namespace grader {

std::string format_time(Duration time) {
    return fmt::format("{:.3f} s", to_seconds(time));
}

std::string format_time_limit(Duration time) {
    return fmt::format("{:g} s", to_seconds(time));
}

std::string format_size(Bytes size) {
    if (size < KiB) return fmt::format("{} bytes", size);
    const Bytes unit = size < MiB ? KiB : MiB;
    const char* name = unit == KiB ? "KiB" : "MiB";
    if (size % unit == 0) return fmt::format("{} {}", size / unit, name);
    return fmt::format("{:.1f} {}", static_cast<double>(size) / static_cast<double>(unit), name);
}

}  // namespace grader
