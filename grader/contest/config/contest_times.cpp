#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "contest/config/readers.hpp"

namespace grader::contest {
namespace {

/// Parses a length of time. A bare number other than 0 is refused, because people may mean hours or minutes,
/// and YAML 1.1 writers turn 5:00:00 into 18000.
std::optional<Milliseconds> as_length(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    return contains(text, ":") || text == "0" ? parse_span(text) : std::nullopt;
}

Milliseconds read_length(const Yaml& value, std::string_view key) {
    if (const std::optional<Milliseconds> length = as_length(value.text())) return *length;
    value.fail(fmt::format("{} cannot be {}", key, in_quotes(value.text())),
               "write hours, minutes and seconds, such as 1:30:00, and at most 366 days");
}

Timestamp read_moment(const Yaml& value, const std::string& zone) {
    try {
        const ParsedTime parsed = parse_time(value.text(), zone);
        if (parsed.is_date_alone)
            value.fail(in_quotes(value.text()) + " has no time of day",
                       R"(write it like "2026-10-05 14:00")");
        return parsed.instant;
    } catch (const std::invalid_argument& error) {
        value.fail(error.what());
    }
}

class ContestTimes {
public:
    ContestTimes(const KeyedRecord& file, ContestFolder& contest) : file_(file), contest_(contest) {}

    void read_start() {
        const Yaml start = file_["start_time"];
        const std::string word = ascii_lower(file_.text("start_time"));
        contest_.starts_when_served = word == "now";
        if (!start || word == "now" || word == "undefined") return;
        is_start_unreadable_ = true;
        contest_.schedule.start = read_moment(start, contest_.settings.time_zone);
        is_start_unreadable_ = false;
    }

    void read_duration() {
        const Yaml duration = file_["duration"];
        const Yaml end = file_["end_time"];
        if (!duration && !end)
            file_.map().fail("the contest has no duration", R"(add a line like "duration: 5:00:00")");
        const std::optional<Milliseconds> until_end =
            end && (contest_.schedule.start || !duration) ? since_start(end) : std::nullopt;
        const std::optional<Milliseconds> length = duration ? read_length(duration, "duration") : until_end;
        if (!length) return;
        if (*length <= Milliseconds::zero() || *length > longest_contest) {
            (duration ? duration : end)
                .fail("the contest would last " + format_span(*length),
                      "let it end after its start, and within 366 days");
        }
        contest_.schedule.duration = *length;
        if (until_end && std::chrono::abs(*until_end - *length) >= std::chrono::seconds(1)) {
            end.fail(fmt::format("end_time is {} after the start, but duration is {}",
                                 format_span(*until_end), format_span(*length)),
                     "remove one of the two");
        }
    }

    void read_freeze() {
        Schedule& schedule = contest_.schedule;
        Yaml value = file_["scoreboard_freeze_duration scoreboard_freeze_length"];
        if (value) {
            schedule.freeze_duration = read_length(value, "scoreboard_freeze_duration");
        } else if (const Yaml unclear = file_["freeze scoreboard_freeze"]) {
            unclear.fail("this may mean when the freeze begins, or how long it lasts",
                         "give its length as scoreboard_freeze_duration");
        } else if (value = file_["scoreboard_freeze_time"]; value) {
            schedule.freeze_duration = schedule.duration - since_start(value).value_or(schedule.duration);
        }
        const bool fits =
            schedule.freeze_duration >= Milliseconds::zero() && schedule.freeze_duration <= schedule.duration;
        if (!fits && schedule.duration > Milliseconds::zero()) {
            value.fail("the freeze does not fit into the contest's " + format_span(schedule.duration),
                       "give a shorter scoreboard_freeze_duration, or 0 for none");
        }
    }

private:
    /// Returns a time's offset from the contest's start. The value is a date and time, or "+4:00:00" as
    /// DOMjudge writes it. Returns nothing if the start could not be read.
    std::optional<Milliseconds> since_start(const Yaml& value) const {
        if (value.text().starts_with('+')) return read_length(value, "a time after the start");
        const Timestamp moment = read_moment(value, contest_.settings.time_zone);
        if (is_start_unreadable_) return std::nullopt;
        if (!contest_.schedule.start) {
            value.fail("this time needs a start_time with a date",
                       "give one, or use duration and scoreboard_freeze_duration");
        }
        return moment - *contest_.schedule.start;
    }

    const KeyedRecord& file_;
    ContestFolder& contest_;
    bool is_start_unreadable_ = false;
};

}  // namespace

void read_contest_times(const KeyedRecord& file, ContestFolder& contest, Diagnostics& diagnostics) {
    ContestTimes times(file, contest);
    diagnostics.attempt([&] { times.read_start(); });
    diagnostics.attempt([&] { times.read_duration(); });
    diagnostics.attempt([&] { times.read_freeze(); });
}

}  // namespace grader::contest
