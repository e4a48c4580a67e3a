// A contest's clock. Contest time runs from the start, and stands still during a pause.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace grader {

using Span = std::chrono::milliseconds;
using Moment = std::chrono::sys_time<Span>;

inline constexpr Span longest_contest = std::chrono::days(366);

/// The rules do not allow what was asked. The message is a sentence for whoever asked.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Pause {
    Moment from;
    /// Unset while it lasts.
    std::optional<Moment> to{};

    bool operator==(const Pause&) const = default;
};

/// A time in which the contest's clock ran and the server did not.
struct Outage {
    Moment from;
    Moment to;
    /// Whether an admin has decided what to do about it.
    bool is_acknowledged = false;

    bool operator==(const Outage&) const = default;
};

struct Lengths {
    Span duration{};
    Span freeze_duration{};

    bool operator==(const Lengths&) const = default;
};

enum class Phase { before, running, paused, ended };

struct Schedule {
    std::optional<Moment> start{};
    Span duration{};
    /// How much of the end is frozen.
    Span freeze_duration{};
    std::vector<Pause> pauses{};
    /// It may be planned, and still to come.
    std::optional<Moment> thawed{};
    std::optional<Moment> finalised{};
    /// What was left of the countdown when the start was taken back, for other tools to show.
    std::optional<Span> held_countdown{};
    /// The freeze's length before an early end cut it short. A later end restores it.
    std::optional<Span> planned_freeze{};
    /// The lengths before an admin's last change of them, which can be taken back.
    std::optional<Lengths> previous{};
    std::vector<Outage> outages{};

    bool operator==(const Schedule&) const = default;

    /// Negative before the start, and zero while there is none.
    Span contest_time(Moment now) const;
    /// When the clock first shows `time`; nothing if a start or the end of a pause must come first.
    std::optional<Moment> moment_of(Span time) const;
    Phase phase(Moment now) const;
    /// The contest time from which results are kept from the public; nothing if none are, or will be.
    std::optional<Span> hidden_from(Moment now) const;
    bool is_frozen(Moment now) const;
    bool is_thawed(Moment now) const { return thawed && *thawed <= now; }
    Lengths lengths() const { return {duration, freeze_duration}; }
    bool counts_as_pause(const Outage& outage) const;

    /// Records that the server was down from `from` until now, if the clock ran meanwhile. A contest that
    /// would have ended in that time is paused at the outage's beginning.
    void note_outage(Moment from, Moment now);

    // What an admin can do. Each throws Refusal where it does not apply.

    void set_start(std::optional<Moment> moment, Moment now);
    void pause(Moment now);
    void resume(Moment now);
    /// A freeze that has begun keeps its beginning. After the end, the time since then counts as a pause.
    void set_duration(Span length, Moment now);
    void end(Moment now);
    /// The freeze cannot newly cover results that everyone has seen.
    void set_freeze_duration(Span length, Moment now);
    void freeze(Moment now);
    /// Before the end, this calls the freeze off.
    void thaw(Moment now);
    /// At the end or later. A pause or a new length calls it off.
    void plan_thaw(Moment moment, Moment now);
    /// Goes back to the `previous` lengths, as far as the time that has passed allows.
    void take_back(Moment now);
    /// Counting an outage as a pause opens a contest again that has ended. What is frozen stays so, and what
    /// is public too. The caller must work out the contest times of later submissions anew.
    void count_as_pause(const Outage& outage, bool counts, Moment now);

private:
    void refuse_if_results_are_out(Moment now) const;
    void reopen_if_ended(Moment now);
    void insert_pause(const Outage& outage, Moment now);
    void fit_freeze_to(Span length, Moment now);
};

/// "1:05:00", or "-0:00:10". It is floored to seconds.
std::string format_span(Span span);
/// Reads "H:MM:SS", with or without a fraction, and "H:MM"; a bare number is minutes. At most
/// longest_contest.
std::optional<Span> parse_span(std::string_view text);

}  // namespace grader
