// This file reads and writes points in time as people write them. The rules of time zones come from ICU.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace grader {

using Timestamp = std::chrono::sys_time<std::chrono::milliseconds>;

Timestamp current_time();
/// Converts seconds since 1970. An archive may hold any number there, so the result is kept before the year
/// 10000.
Timestamp from_unix_time(std::int64_t count);

/// Returns this machine's time zone, under a name that is_time_zone accepts.
std::string local_time_zone();
/// Returns whether `name` is an IANA name, such as "Europe/Berlin" or "UTC".
bool is_time_zone(const std::string& name);

struct ParsedTime {
    Timestamp instant;
    /// If the text has only a date, `instant` is the last second of that day.
    bool is_date_alone = false;
    /// This is true if the text has its own zone or offset.
    bool names_its_zone = false;
    /// This is true if the text's UTC offset differs from that of the caller's zone at that instant.
    bool is_in_another_zone = false;
    /// This is true for a time such as "23:59", which has the minute 59 and no seconds.
    bool ends_at_minute_59 = false;
};

/// Reads ISO 8601, dates with a month's name in many languages, and numeric dates whose order is clear. Text
/// that names no zone is in `zone`. A local time that occurs twice, as when daylight saving ends, means the
/// first occurrence. Throws std::invalid_argument, whose message gives the cause and a form that works.
ParsedTime parse_time(std::string_view text, const std::string& zone);

inline Timestamp parse_timestamp(std::string_view text, const std::string& zone) {
    return parse_time(text, zone).instant;
}

/// Returns "2026-10-05 23:59 CEST" or "2026-10-05 23:59:30 UTC+05:45", which parse_timestamp reads back.
std::string format_timestamp(Timestamp time, const std::string& zone);
/// Returns a text like "2026-10-05T21:59:00Z".
std::string iso_timestamp(Timestamp time);

/// Returns the same time of day in `zone`, that many days later. A day on which the clocks are changed has 23
/// or 25 hours.
Timestamp days_later(Timestamp time, std::int64_t days, const std::string& zone);

}  // namespace grader
