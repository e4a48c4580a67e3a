// This file is a contest's clock. Contest time runs from the start, and stands still during a pause.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/timestamp.hpp"

namespace grader::contest {

using Milliseconds = std::chrono::milliseconds;

inline constexpr Milliseconds longest_contest = std::chrono::days(366);

/// The rules do not allow what was asked. The message is a sentence for the user who asked.
struct RuleViolation : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Pause {
    Timestamp from;
    /// The end is unset while the pause lasts.
    std::optional<Timestamp> to{};

    bool operator==(const Pause&) const = default;
};

/// A time in which the contest's clock ran and the server did not.
struct Outage {
    Timestamp from;
    Timestamp to;
    /// Whether an admin has decided what to do about the outage.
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
    /// The length of the frozen period at the end of the contest.
    Milliseconds freeze_duration{};
    std::vector<Pause> pauses{};
    /// The time of the thaw, which ends the scoreboard's freeze. It may be in the future.
    std::optional<Timestamp> thawed{};
    std::optional<Timestamp> finalised{};
    /// What was left of the countdown when the start was cleared. Only the API shows it.
    std::optional<Milliseconds> held_countdown{};
    /// The freeze's length before an early end cut it short. Extending the contest restores that length.
    std::optional<Milliseconds> planned_freeze{};
    /// The lengths before an admin last changed them. take_back() restores these lengths.
    std::optional<Lengths> previous{};
    std::vector<Outage> outages{};

    bool operator==(const Schedule&) const = default;

    /// The contest time is negative before the start, and zero while no start is set.
    Milliseconds contest_time(Timestamp now) const;
    /// Returns when the clock first shows `time`. Returns nothing if that depends on a start that is not set,
    /// or on a pause that has not ended.
    std::optional<Timestamp> moment_of(Milliseconds time) const;
    Phase phase(Timestamp now) const;
    /// Returns the contest time from which results are hidden from the public. Returns nothing if there is no
    /// freeze, or after the thaw.
    std::optional<Milliseconds> hidden_from(Timestamp now) const;
    bool is_frozen(Timestamp now) const;
    bool is_thawed(Timestamp now) const { return thawed && *thawed <= now; }
    Lengths lengths() const { return {duration, freeze_duration}; }
    bool counts_as_pause(const Outage& outage) const;

    /// Records that the server was down from `from` until now, if the clock ran meanwhile. A contest that
    /// would have ended in that time is paused at the outage's beginning.
    void note_outage(Timestamp from, Timestamp now);

    // An admin can make the following changes. Each throws RuleViolation if it does not apply.

    void set_start(std::optional<Timestamp> moment, Timestamp now);
    void pause(Timestamp now);
    void resume(Timestamp now);
    /// A freeze that has begun keeps its beginning. If the contest has ended, it reopens, and the time since
    /// its end counts as a pause.
    void set_duration(Milliseconds length, Timestamp now);
    void end(Timestamp now);
    /// The freeze cannot be extended over results that everyone has seen.
    void set_freeze_duration(Milliseconds length, Timestamp now);
    void freeze(Timestamp now);
    /// Before the end, thawing cancels the freeze.
    void thaw(Timestamp now);
    /// The thaw must be at the end or later. A pause or a new contest length cancels the planned thaw.
    void plan_thaw(Timestamp moment, Timestamp now);
    /// Goes back to the `previous` lengths, as far as the time that has passed allows.
    void take_back(Timestamp now);
    /// Counting an outage as a pause reopens a contest that has ended. Frozen results stay frozen, and public
    /// results stay public. The caller must recompute the contest times of later submissions.
    void count_as_pause(const Outage& outage, bool counts, Timestamp now);

private:
    void refuse_if_results_are_out(Timestamp now) const;
    void reopen_if_ended(Timestamp now);
    void insert_pause(const Outage& outage, Timestamp now);
    void fit_freeze_to(Milliseconds length, Timestamp now);
};

/// Formats a duration as "1:05:00" or "-0:00:10", rounded down to seconds.
std::string format_span(Milliseconds span);
/// Parses "H:MM:SS" with or without a fraction, "H:MM", or a bare number of minutes. Returns nothing for
/// other text, or for more than longest_contest.
std::optional<Milliseconds> parse_span(std::string_view text);

}  // namespace grader::contest
