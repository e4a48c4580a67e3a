// What an admin does to the contest as a whole.
#pragma once

#include "contest/actions/actor.hpp"

namespace grader::contest {

enum class ClockAction { start_now, pause, resume, end_now, freeze, thaw, take_back, finalise };

// Each change of the clock gives a sentence on what it did.

std::string control_clock(Repository& repository, const Actor& admin, ClockAction action);
/// Until the first submission, also a contest that has begun can be given another start.
std::string set_start(Repository& repository, const Actor& admin, std::optional<Timestamp> start,
                      std::optional<Milliseconds> held_countdown = {});
/// Gives when it will be: now, for a time that has passed. Throws Forbidden.
Timestamp set_thaw(Repository& repository, const Actor& admin, Timestamp moment);
std::string set_end(Repository& repository, const Actor& admin, Timestamp end);
/// After the end, the contest goes on for this long from now.
std::string extend(Repository& repository, const Actor& admin, Milliseconds more);
std::string set_freeze(Repository& repository, const Actor& admin, Milliseconds length);

struct ContestOptions {
    bool registration = false;
    bool trials = false;
    bool practice = false;
};

void set_options(Repository& repository, const Actor& admin, const ContestOptions& options);

/// What keeps the results from being made final, each as a phrase.
std::vector<std::string> obstacles_to_finalising(const ContestState& state, Timestamp now);

/// In the contest's time zone, which it names.
std::string shown_moment(const ContestState& state, Timestamp moment);

}  // namespace grader::contest
