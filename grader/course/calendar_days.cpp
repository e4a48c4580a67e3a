#include "course/calendar_days.hpp"

#include <chrono>
#include <stdexcept>
#include <vector>

#include "base/text.hpp"
#include "base/written_time.hpp"

namespace grader::course {

Instant days_later(Instant instant, std::int64_t days, const std::string& zone) {
    const auto on_the_clock = [](Instant time, const std::string& place) {
        const std::vector<std::string> words = split_words(format_instant(time, place));
        return words.at(0) + " " + words.at(1);
    };
    try {
        return parse_instant(
            on_the_clock(parse_instant(on_the_clock(instant, zone), "UTC") + std::chrono::days(days), "UTC"),
            zone);
    } catch (const std::invalid_argument&) {
        return instant + std::chrono::days(days);  // The clocks skip that time of day.
    }
}

int started_days_after(Instant deadline, Instant time, const std::string& zone) {
    auto days = static_cast<int>(std::chrono::ceil<std::chrono::days>(time - deadline).count());
    if (days <= 0) return 0;
    if (days > 1 && time <= days_later(deadline, days - 1, zone)) return days - 1;
    return time > days_later(deadline, days, zone) ? days + 1 : days;
}

bool is_date_alone(std::string_view text) {
    try {
        return !parse_written_time(text).time;
    } catch (const std::invalid_argument&) {
        // The name of a zone follows.
        const std::size_t gap = text.find_last_of(" [");
        return gap != std::string_view::npos && is_date_alone(text.substr(0, gap));
    }
}

}  // namespace grader::course
