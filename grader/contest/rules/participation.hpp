// This file has the rules for a team's own clock. In a contest with a window, each team starts its clock
// while the contest runs. In a virtual participation, a team starts it after the end, and its submissions are
// practice.
#pragma once

#include <optional>
#include <string>

#include "contest/rules/scoreboard.hpp"
#include "contest/rules/state.hpp"

namespace grader::contest {

/// Returns how long a team's own clock runs.
Milliseconds own_duration(const ContestState& state);

/// Returns nothing for a team that has not started a clock of its own. The result is zero once its time is
/// over.
std::optional<Milliseconds> own_time_left(const ContestState& state, const std::string& team_id,
                                          Timestamp now);

/// Returns the submission's time on its team's clock, by which a scoreboard ranks it. Returns nothing for
/// practice that is not part of a virtual participation.
std::optional<Milliseconds> own_time_of(const ContestState& state, const ContestSubmission& submission);

/// Returns why the team cannot start a clock of its own now, or nothing if it can.
std::optional<std::string> why_no_own_start(const ContestState& state, const std::string& team_id,
                                            Timestamp now);

/// Returns the viewpoint of a virtual participant, who sees the real teams as they stood after the same time.
Viewpoint virtual_viewpoint(const ContestState& state, const Participation& participation, Timestamp now);

}  // namespace grader::contest
