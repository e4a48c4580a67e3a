// A learning platform writes the student, and often a time, into the name of each file in a download. This
// file has what is read from such a name. Each platform's own rules are in the file that is named after it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "course/roster/matching.hpp"

namespace grader::course {

struct PlatformName {
    Claim claim;
    /// This is the name of the student's file, as the platform recorded it. It is empty if the entry is a
    /// folder of the student's files.
    std::string file{};
    /// A later upload has a higher serial. Canvas numbers each file, while Blackboard and Brightspace date
    /// each attempt.
    std::uint64_t serial = 0;
    /// This flag is unset unless the platform marks late hand-ins.
    std::optional<bool> is_late{};
    /// The time is in a form that parse_timestamp reads, or is empty if the name has no time.
    std::string submitted{};
    /// This folder keeps the answers to the questions of a quiz apart.
    std::string folder{};
};

/// Returns nothing if `name` does not have the form of that platform's names.
std::optional<PlatformName> read_platform_name(std::string_view name, Platform platform);

/// Parses one of a platform's own numbers. Unlike dates and student numbers, these have no leading zeros.
std::optional<std::uint64_t> platform_number(std::string_view text);

/// Returns the parsed name `read` with `submitted` and `serial` set from `time`, the time at which the
/// student handed in. Returns nothing if `time` cannot be parsed.
std::optional<PlatformName> with_attempt_time(PlatformName read, const std::string& time);

}  // namespace grader::course
