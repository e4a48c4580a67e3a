// This file reads a written date with an optional time of day and offset from UTC. ICU's parser does the
// reading. The rules of time zones are applied in timestamp.hpp.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace grader {

struct WrittenTime {
    std::chrono::year_month_day date{};
    /// The time of day counts from midnight. It is unset if the text has only a date.
    std::optional<std::chrono::seconds> time{};
    /// The offset is positive east of Greenwich. It is unset if the text has none.
    std::optional<std::chrono::seconds> offset{};
    bool has_seconds = false;
};

/// Throws std::invalid_argument, whose message is only the cause, if the text matches no known format or is
/// ambiguous.
WrittenTime parse_written_time(std::string_view text);

}  // namespace grader
