// Days as a deadline counts them: one on which the clocks are changed has 23 or 25 hours.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/instant.hpp"

namespace grader::course {

/// The same time of day, that many days later.
Instant days_later(Instant instant, std::int64_t days, const std::string& zone);

/// 0 unless `time` is after `deadline`.
int started_days_after(Instant deadline, Instant time, const std::string& zone);

/// Whether a text that parse_instant reads has no time of day.
bool is_date_alone(std::string_view text);

}  // namespace grader::course
