// This file defines the types for sizes and durations, and formats them for people to read.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace grader {

using Bytes = std::uint64_t;
inline constexpr Bytes KiB = 1024;
inline constexpr Bytes MiB = 1024 * KiB;
inline constexpr Bytes GiB = 1024 * MiB;

using Duration = std::chrono::microseconds;

constexpr double to_seconds(Duration time) {
    return std::chrono::duration<double>(time).count();
}

constexpr Duration from_seconds(double seconds) {
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

/// These bounds apply to every limit that a user gives, whether in a file or on the command line.
inline constexpr double min_time_limit_seconds = 0.001;
inline constexpr double max_time_limit_seconds = 86400;
inline constexpr Bytes max_size_limit = 1024 * GiB;

/// Formats a measured time with three decimals, as in "0.004 s".
std::string format_time(Duration time);
/// Formats a time limit without trailing zeros, as in "1.5 s".
std::string format_time_limit(Duration time);
/// Formats a size, as in "256 MiB", "3.2 KiB" or "12 bytes".
std::string format_size(Bytes size);

}  // namespace grader
