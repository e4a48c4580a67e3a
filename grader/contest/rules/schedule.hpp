// This file defines a contest's clock. Contest time runs from the start, and stands still during a pause.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace grader::contest {

using Milliseconds = std::chrono::milliseconds;
using Timestamp = std::chrono::sys_time<Milliseconds>;

inline constexpr Milliseconds longest_contest = std::chrono::days(366);

/// A RuleViolation is thrown when the rules do not allow a request. Its message is a sentence for the user
/// who made the request.
struct RuleViolation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Pause {
    Timestamp from;
    /// The end is unset while the pause lasts.
    std::optional<Timestamp> to{};

    bool operator==(const Pause&) const = default;
};

/// An Outage is a period in which the server was down while the contest's clock ran.
struct Outage {
    Timestamp from;
    Timestamp to;
    /// An outage is acknowledged once an admin has decided what to do about it.
    bool is_acknowledged = false;

    bool operator==(const Outage&) const = default;
};

struct Lengths {
    Milliseconds duration{};
    Milliseconds freeze_duration{};

    bool operator==(const Lengths&) const = default;
};

enum class Phase { before, running, paused, ended };

struct Schedule {
    std::optional<Timestamp> start{};
    Milliseconds duration{};
    /// The scoreboard is frozen for this long before the end.
    Milliseconds freeze_duration{};
    std::vector<Pause> pauses{};
    /// The freeze is lifted at this time, which lies in the future if the thaw is only planned.
    std::optional<Timestamp> thawed{};
    std::optional<Timestamp> finalised{};
    /// The countdown had this long to run when the start was taken back. The Contest API passes the value on
    /// for other tools to show.
    std::optional<Milliseconds> held_countdown{};
    /// The freeze had this length before the contest was shortened. Extending the contest restores it.
    std::optional<Milliseconds> planned_freeze{};
    /// The schedule had these lengths before an admin last changed them. take_back() restores them.
    std::optional<Lengths> previous{};
    std::vector<Outage> outages{};

    bool operator==(const Schedule&) const = default;

    /// Returns the time since the start, without pauses. It is negative before the start, and zero if no
    /// start is set.
    Milliseconds contest_time(Timestamp now) const;
    /// Returns the moment at which the contest time first reaches `time`. Returns nothing if that is not
    /// known yet, because no start is set or a pause has not ended.
    std::optional<Timestamp> moment_of(Milliseconds time) const;
    Phase phase(Timestamp now) const;
    /// Returns the contest time from which results are hidden from the public, even if the freeze has not
    /// begun. Returns nothing if there is no freeze, or after the thaw.
    std::optional<Milliseconds> hidden_from(Timestamp now) const;
    bool is_frozen(Timestamp now) const;
    bool is_thawed(Timestamp now) const { return thawed && *thawed <= now; }
    Lengths lengths() const { return {duration, freeze_duration}; }
    bool counts_as_pause(const Outage& outage) const;

    /// Records that the server was down from `from` until `now`, if the clock ran meanwhile. A contest that
    /// would have ended during the outage is paused at the outage's beginning.
    void note_outage(Timestamp from, Timestamp now);

    // The functions below are an admin's actions. Each throws RuleViolation if the rules do not allow it.

    void set_start(std::optional<Timestamp> moment, Timestamp now);
    void pause(Timestamp now);
    void resume(Timestamp now);
    /// Changes the contest's length. A freeze that has begun keeps its start. Extending a contest that has
    /// ended reopens it, and the time since its end counts as a pause.
    void set_duration(Milliseconds length, Timestamp now);
    void end(Timestamp now);
    /// Changes the freeze's length. The freeze cannot grow to cover results that everyone has seen.
    void set_freeze_duration(Milliseconds length, Timestamp now);
    void freeze(Timestamp now);
    /// Lifts the freeze. Before the contest's end, it removes the freeze from the schedule altogether.
    void thaw(Timestamp now);
    /// Plans the thaw for `moment`, which must not be before the contest's end. A pause or a change of either
    /// length cancels the plan.
    void plan_thaw(Timestamp moment, Timestamp now);
    /// Restores the `previous` lengths, as far as the time that has passed allows.
    void take_back(Timestamp now);
    /// Makes an outage count as a pause, or undoes that if `counts` is false. Counting it reopens a contest
    /// that has ended. Hidden results stay hidden, and public results stay public. The caller must recompute
    /// the contest times of the submissions that came after the outage.
    void count_as_pause(const Outage& outage, bool counts, Timestamp now);

private:
    void refuse_if_results_are_out(Timestamp now) const;
    void reopen_if_ended(Timestamp now);
    void insert_pause(const Outage& outage, Timestamp now);
    void fit_freeze_to(Milliseconds length, Timestamp now);
};

/// Formats a span as in "1:05:00" or "-0:00:10", rounded down to whole seconds.
std::string format_span(Milliseconds span);
/// Reads a span such as "1:30:00", "1:30:00.500" or "1:30" (hours and minutes). A bare number is minutes.
/// Returns nothing for any other text, and for a span longer than longest_contest.
std::optional<Milliseconds> parse_span(std::string_view text);

}  // namespace grader::contest
