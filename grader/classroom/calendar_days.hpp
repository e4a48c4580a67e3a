// Days as a deadline counts them: one on which the clocks are changed has 23 or 25 hours.
#pragma once

#include <cstdint>
#include <string>

#include "base/instant.hpp"

namespace grader {

/// The same time of day, that many days later.
Instant days_later(Instant instant, std::int64_t days, const std::string& zone);

/// 0 unless `time` is after `deadline`.
int started_days_after(Instant deadline, Instant time, const std::string& zone);

}  // namespace grader
