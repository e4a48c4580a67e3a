// This file decides who may see what. Every page, stream and API endpoint applies these rules.
#pragma once

#include "contest/rules/scoreboard.hpp"

namespace grader::contest {

/// A Viewer is the account that makes a request. A guest is an empty Account.
using Viewer = Account;

inline bool is_jury(const Viewer& viewer) {
    return viewer.role >= Role::judge;
}

/// Access says who may use a route. `staff` also admits judges and admins, and `jury` admits both of those.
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

/// Returns whether the viewer may see the team, and with it the time and problem of each of its submissions.
inline bool may_see(const Viewer& viewer, const Team& team) {
    return is_jury(viewer) || team.is_ranked() || is_own(viewer, team.id);
}

inline bool may_see(const Viewer& viewer, const Account& account) {
    return viewer.role == Role::admin || viewer.id == account.id;
}

inline bool may_see_problems(const Viewer& viewer, const Schedule& schedule, Timestamp now) {
    return is_jury(viewer) || schedule.phase(now) != Phase::before;
}

/// Returns whether the viewer may see the submission's source and its result.
inline bool may_open(const Viewer& viewer, const ContestSubmission& submission) {
    return is_jury(viewer) || is_own(viewer, submission.team_id);
}

/// Returns whether the viewer may see as much of the submission's result as a scoreboard shows. The freeze
/// hides that from everyone but the jury and the submission's own team.
inline bool may_see_result(const Viewer& viewer, const ContestSubmission& submission,
                           const Schedule& schedule, Timestamp now) {
    const std::optional<Milliseconds> hidden_from = schedule.hidden_from(now);
    return may_open(viewer, submission) || !hidden_from || submission.contest_time < *hidden_from;
}

inline bool may_see(const Viewer& viewer, const Clarification& message, const Schedule& schedule,
                    Timestamp now) {
    if (is_jury(viewer)) return true;
    if (!message.problem_id.empty() && !may_see_problems(viewer, schedule, now)) return false;
    const std::string& team_id = message.is_question() ? message.from_team_id : message.to_team_id;
    return team_id.empty() || is_own(viewer, team_id);
}

/// Returns the viewpoint of the public scoreboard, which the balloons follow too.
inline Viewpoint public_viewpoint(const Schedule& schedule, Timestamp now) {
    return {schedule.hidden_from(now)};
}

/// Returns whether the viewer may watch the reveal. The jury may from the contest's end, and everyone else
/// once the contest has ended and the scoreboard is not frozen.
inline bool may_see_reveal(const Viewer& viewer, const Schedule& schedule, Timestamp now) {
    return schedule.phase(now) == Phase::ended && (is_jury(viewer) || !schedule.is_frozen(now));
}

}  // namespace grader::contest
