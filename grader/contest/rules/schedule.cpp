#include "contest/rules/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/checked_value.hpp"
#include "base/text.hpp"

namespace grader::contest {
namespace {

void refuse_unless(bool condition, const char* reason) {
    if (!condition) throw RuleViolation(reason);
}

std::optional<std::int64_t> digits_of(std::string_view text, std::size_t least, std::size_t most) {
    if (text.size() < least || text.size() > most || !std::ranges::all_of(text, is_digit))
        return std::nullopt;
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

}  // namespace

Milliseconds Schedule::contest_time(Timestamp now) const {
    if (!start) return {};
    Milliseconds time = now - *start;
    for (const Pause& pause : pauses) {
        if (pause.from < now) time -= std::min(pause.to.value_or(now), now) - pause.from;
    }
    return time;
}

std::optional<Timestamp> Schedule::moment_of(Milliseconds time) const {
    if (!start) return std::nullopt;
    Timestamp moment = *start + time;
    for (const Pause& pause : pauses) {
        if (pause.from >= moment) break;
        if (!pause.to) return std::nullopt;
        moment += *pause.to - pause.from;
    }
    return moment;
}

Phase Schedule::phase(Timestamp now) const {
    if (!start || now < *start) return Phase::before;
    if (finalised || is_thawed(now) || contest_time(now) >= duration) return Phase::ended;
    const auto holds_now = [&](const Pause& pause) {
        return pause.from <= now && (!pause.to || now < *pause.to);
    };
    return std::ranges::any_of(pauses, holds_now) ? Phase::paused : Phase::running;
}

std::optional<Milliseconds> Schedule::hidden_from(Timestamp now) const {
    if (freeze_duration == Milliseconds::zero() || is_thawed(now)) return std::nullopt;
    return duration - freeze_duration;
}

bool Schedule::is_frozen(Timestamp now) const {
    const std::optional<Milliseconds> from = hidden_from(now);
    return from && phase(now) != Phase::before && contest_time(now) >= *from;
}

bool Schedule::counts_as_pause(const Outage& outage) const {
    return std::ranges::count(pauses, outage.from, &Pause::from) > 0;
}

void Schedule::note_outage(Timestamp from, Timestamp now) {
    // The server may have stopped up to this long after its last heartbeat.
    constexpr std::chrono::seconds uncertainty(2);
    if (!start) return;
    from = std::max(from, *start);
    if (!pauses.empty()) from = std::max(from, pauses.back().to.value_or(now));
    if (from >= now || phase(from) != Phase::running) return;
    if (contest_time(now) >= duration) {
        if (duration - contest_time(from) <= uncertainty) return;
        pause(from);
    }
    outages.push_back({from, now});
}

void Schedule::set_start(std::optional<Timestamp> moment, Timestamp now) {
    refuse_unless(phase(now) == Phase::before, "The contest has started already.");
    refuse_unless(!moment || *moment >= now, "That start lies in the past. Use \"Start now\" instead.");
    start = moment;
}

void Schedule::pause(Timestamp now) {
    refuse_unless(phase(now) == Phase::running, "Only a running contest can be paused.");
    pauses.push_back({now});
    thawed.reset();
}

void Schedule::resume(Timestamp now) {
    refuse_unless(phase(now) == Phase::paused, "The contest is not paused.");
    pauses.back().to = now;
}

void Schedule::refuse_if_results_are_out(Timestamp now) const {
    refuse_unless(!finalised && !is_thawed(now),
                  "The results are out, so the contest's length cannot change.");
}

void Schedule::reopen_if_ended(Timestamp now) {
    if (phase(now) == Phase::ended) pauses.push_back({checked_value(moment_of(duration)), now});
}

void Schedule::fit_freeze_to(Milliseconds length, Timestamp now) {
    const Milliseconds left = length - std::clamp(contest_time(now), Milliseconds::zero(), duration);
    const Milliseconds wanted = planned_freeze.value_or(freeze_duration);
    if (is_frozen(now) && planned_freeze.value_or(left) >= left) {
        freeze_duration += length - duration;
    } else {
        // Shortening the contest must not freeze results that everyone has seen.
        freeze_duration = std::min(wanted, left);
        planned_freeze = freeze_duration < wanted ? std::optional(wanted) : std::nullopt;
    }
    thawed.reset();
}

void Schedule::set_duration(Milliseconds length, Timestamp now) {
    refuse_if_results_are_out(now);
    refuse_unless(length <= longest_contest, "A contest lasts at most 366 days.");
    refuse_unless(length > std::clamp(contest_time(now), Milliseconds::zero(), duration),
                  "That is more than the time that is left. To end the contest at once, use \"End now\".");
    fit_freeze_to(length, now);
    reopen_if_ended(now);
    duration = length;
}

void Schedule::end(Timestamp now) {
    refuse_unless(phase(now) == Phase::running || phase(now) == Phase::paused, "The contest is not on.");
    const Milliseconds length = std::max(contest_time(now), Milliseconds(1));
    fit_freeze_to(length, now);
    for (Outage& outage : outages) outage.is_acknowledged = outage.is_acknowledged || counts_as_pause(outage);
    // A paused contest ends where its pause began.
    if (phase(now) == Phase::paused) pauses.pop_back();
    duration = length;
}

void Schedule::set_freeze_duration(Milliseconds length, Timestamp now) {
    refuse_unless(phase(now) != Phase::ended, "The contest has ended.");
    refuse_unless(
        length <= std::max(duration - std::max(contest_time(now), Milliseconds::zero()), freeze_duration),
        "That freeze is longer than what is left of the contest.");
    freeze_duration = length;
    planned_freeze.reset();
    thawed.reset();
}

void Schedule::freeze(Timestamp now) {
    refuse_unless(phase(now) != Phase::before, "The contest has not started.");
    refuse_unless(!is_frozen(now), "The scoreboard is frozen already.");
    set_freeze_duration(duration - contest_time(now), now);
}

void Schedule::thaw(Timestamp now) {
    refuse_unless(is_frozen(now), "The scoreboard is not frozen.");
    if (phase(now) == Phase::ended) {
        thawed = now;
    } else {
        set_freeze_duration({}, now);
    }
}

void Schedule::plan_thaw(Timestamp moment, Timestamp now) {
    refuse_unless(hidden_from(now).has_value(), "There is no freeze, or it is over.");
    const std::optional<Timestamp> end = moment_of(duration);
    refuse_unless(end && moment >= *end, "The thaw cannot come before the contest's end.");
    thawed = moment;
}

void Schedule::take_back(Timestamp now) {
    refuse_unless(previous.has_value(), "There is no change to take back.");
    const Lengths wanted = checked_value(std::exchange(previous, std::nullopt));
    if (wanted.duration != duration) return set_duration(wanted.duration, now);
    const Milliseconds left = duration - std::max(contest_time(now), Milliseconds::zero());
    set_freeze_duration(std::min(wanted.freeze_duration, std::max(left, freeze_duration)), now);
}

void Schedule::insert_pause(const Outage& outage, Timestamp now) {
    reopen_if_ended(now);
    const auto overlaps = [&](const Pause& other) {
        return other.from < outage.to && other.to.value_or(now) > outage.from;
    };
    refuse_unless(std::ranges::none_of(pauses, overlaps),
                  "The clock stood still during that outage already.");
    pauses.insert(std::ranges::upper_bound(pauses, outage.from, {}, &Pause::from), {outage.from, outage.to});
}

void Schedule::count_as_pause(const Outage& outage, bool counts, Timestamp now) {
    refuse_if_results_are_out(now);
    const bool was_frozen = is_frozen(now);
    const Timestamp public_until = was_frozen ? checked_value(moment_of(duration - freeze_duration)) : now;
    if (counts) {
        insert_pause(outage, now);
    } else {
        refuse_unless(std::erase(pauses, Pause{outage.from, outage.to}) > 0,
                      "That outage does not count as a pause of its own.");
        refuse_unless(phase(now) != Phase::ended,
                      "Without that pause, the contest would have ended already.");
    }
    // The freeze is defined in contest time, and a pause shifts the contest times of later submissions. So
    // the freeze is adjusted to begin at the same real time, or hidden results would become visible.
    if (was_frozen || is_frozen(now)) freeze_duration = duration - contest_time(public_until);
}

std::string format_span(Milliseconds span) {
    const std::int64_t seconds = std::chrono::floor<std::chrono::seconds>(span).count();
    const std::int64_t size = std::abs(seconds);
    return fmt::format("{}{}:{:02}:{:02}", seconds < 0 ? "-" : "", size / 3600, size / 60 % 60, size % 60);
}

std::optional<Milliseconds> parse_span(std::string_view text) {
    using namespace std::chrono;
    const std::vector<std::string> halves = split(trim(text), '.');
    if (halves.empty() || halves.size() > 2) return std::nullopt;
    const std::vector<std::string> parts = split(halves[0], ':');
    if (parts.empty() || parts.size() > 3 || (halves.size() == 2 && parts.size() != 3)) return std::nullopt;

    const auto first = digits_of(parts[0], 1, 7);
    const auto minute = parts.size() > 1 ? digits_of(parts[1], 2, 2) : 0;
    const auto second = parts.size() > 2 ? digits_of(parts[2], 2, 2) : 0;
    const auto fraction = halves.size() > 1 ? digits_of(halves[1], 3, 3) : 0;
    if (!first || !minute || !second || !fraction || *minute > 59 || *second > 59) return std::nullopt;
    const Milliseconds span =
        parts.size() == 1 ? Milliseconds(minutes(*first))
                          : hours(*first) + minutes(*minute) + seconds(*second) + Milliseconds(*fraction);
    return span <= longest_contest ? std::optional(span) : std::nullopt;
}

}  // namespace grader::contest
