// This file has an admin's actions on the whole contest: its clock and its options.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

enum class ClockAction { start_now, pause, resume, end_now, freeze, thaw, take_back, finalise };

// Each clock function below that returns a string returns a sentence that says what was done.

std::string control_clock(Repository& repository, const Actor& admin, ClockAction action);
/// Sets or clears the start. Until the first submission, this works even for a contest that has begun.
std::string set_start(Repository& repository, const Actor& admin, std::optional<Timestamp> start,
                      std::optional<Milliseconds> held_countdown = {});
/// Schedules the scoreboard's thaw (the end of its freeze), and returns the thaw's time. A time in the past
/// thaws at once. Throws Forbidden.
Timestamp set_thaw(Repository& repository, const Actor& admin, Timestamp moment);
std::string set_end(Repository& repository, const Actor& admin, Timestamp end);
/// Changes the contest's length. A contest that has ended reopens, and runs for `more` from now.
std::string extend(Repository& repository, const Actor& admin, Milliseconds more);
std::string set_freeze(Repository& repository, const Actor& admin, Milliseconds length);

struct ContestOptions {
    bool registration = false;
    bool trials = false;
    bool practice = false;
};

void set_options(Repository& repository, const Actor& admin, const ContestOptions& options);

/// Returns a phrase for each reason why the results cannot be made final.
std::vector<std::string> obstacles_to_finalising(const ContestState& state, Timestamp now);

/// Formats a time in the contest's time zone, and names the zone.
std::string shown_time(const ContestState& state, Timestamp moment);

}  // namespace grader::contest
