// This file decides who may see what. Every page, stream and API endpoint relies on it.
#pragma once

#include "contest/rules/scoreboard.hpp"
#include "contest/rules/state.hpp"

namespace grader::contest {

/// A viewer is the account, with its role and team in this contest, on whose behalf something is shown. All
/// its fields are empty for a guest.
using Viewer = Account;

inline bool is_jury(const Viewer& viewer) {
    return viewer.role >= Role::judge;
}

/// Who may use a route. `staff` also admits judges and admins, and `jury` admits judges and admins.
enum class Access { anyone, account, team, staff, jury, admin };

inline bool admits(Access access, Role role) {
    switch (access) {
        case Access::anyone: return true;
        case Access::account: return role != Role::guest;
        case Access::team: return role == Role::team;
        case Access::staff: return role >= Role::staff;
        case Access::jury: return role >= Role::judge;
        case Access::admin: return role == Role::admin;
    }
    return false;
}

inline bool is_own(const Viewer& viewer, const std::string& team_id) {
    return viewer.role == Role::team && viewer.team_id == team_id;
}

/// Seeing a team includes seeing when it submitted to which problem.
inline bool may_see(const Viewer& viewer, const Team& team) {
    return is_jury(viewer) || team.is_ranked() || is_own(viewer, team.id);
}

inline bool may_see(const Viewer& viewer, const Account& account) {
    return viewer.role == Role::admin || viewer.id == account.id;
}

/// While a contest with windows runs, only a team that has started its window sees the problems.
inline bool may_see_problems(const Viewer& viewer, const ContestState& state, Timestamp now) {
    const Phase phase = state.schedule.phase(now);
    if (is_jury(viewer) || phase == Phase::ended) return true;
    return phase != Phase::before &&
           (state.settings.window == Milliseconds::zero() || state.participations.contains(viewer.team_id));
}

/// Opening a submission shows its source and its result.
inline bool may_open(const Viewer& viewer, const ContestSubmission& submission) {
    return is_jury(viewer) || is_own(viewer, submission.team_id);
}

/// Returns whether the viewer may know as much of the result as the scoreboard shows.
inline bool may_see_result(const Viewer& viewer, const ContestSubmission& submission,
                           const Schedule& schedule, Timestamp now) {
    const std::optional<Milliseconds> hidden_from = schedule.hidden_from(now);
    return may_open(viewer, submission) || !hidden_from || submission.contest_time < *hidden_from;
}

inline bool may_see(const Viewer& viewer, const Clarification& message, const ContestState& state,
                    Timestamp now) {
    if (is_jury(viewer)) return true;
    if (!message.problem_id.empty() && !may_see_problems(viewer, state, now)) return false;
    const std::string& team_id = message.is_question() ? message.from_team_id : message.to_team_id;
    return team_id.empty() || is_own(viewer, team_id);
}

/// Returns the viewpoint of the public scoreboard, which the balloons follow too.
inline Viewpoint public_viewpoint(const Schedule& schedule, Timestamp now) {
    return {schedule.hidden_from(now)};
}

/// The jury may see the reveal once the contest has ended. Everyone else must also wait for the thaw.
inline bool may_see_reveal(const Viewer& viewer, const Schedule& schedule, Timestamp now) {
    return schedule.phase(now) == Phase::ended && (is_jury(viewer) || !schedule.is_frozen(now));
}

}  // namespace grader::contest
