#include "contest/rules/participation.hpp"

#include <algorithm>

namespace grader::contest {

Milliseconds own_duration(const ContestState& state) {
    const Milliseconds window = state.settings.window;
    return window > Milliseconds::zero() ? std::min(window, state.schedule.duration)
                                         : state.schedule.duration;
}

std::optional<Milliseconds> own_time_left(const ContestState& state, const std::string& team_id,
                                          Timestamp now) {
    const Participation* own = state.participations.get(team_id);
    if (own == nullptr) return std::nullopt;
    const Schedule& schedule = state.schedule;
    // A window stands still during a pause, and ends with the contest at the latest.
    const Milliseconds left =
        own->is_virtual
            ? own->start + own_duration(state) - now
            : std::min(schedule.contest_time(own->start) + own_duration(state), schedule.duration) -
                  schedule.contest_time(now);
    return std::max(left, Milliseconds::zero());
}

std::optional<Milliseconds> own_time_of(const ContestState& state, const ContestSubmission& submission) {
    const Participation* own = state.participations.get(submission.team_id);
    if (!submission.is_practice) {
        if (own == nullptr || own->is_virtual) return submission.contest_time;
        return std::max(submission.contest_time - state.schedule.contest_time(own->start),
                        Milliseconds::zero());
    }
    if (own == nullptr || !own->is_virtual) return std::nullopt;
    const Milliseconds time = submission.time - own->start;
    return time >= Milliseconds::zero() && time < own_duration(state) ? std::optional(time) : std::nullopt;
}

std::optional<std::string> why_no_own_start(const ContestState& state, const std::string& team_id,
                                            Timestamp now) {
    if (state.participations.contains(team_id)) return "You have started already.";
    const Phase phase = state.schedule.phase(now);
    if (phase != Phase::ended) {
        if (state.settings.window == Milliseconds::zero())
            return "In this contest, all teams start together.";
        return phase == Phase::running ? std::nullopt
                                       : std::optional<std::string>("The contest is not running.");
    }
    if (!state.settings.allows_virtual) return "This contest has no virtual participation.";
    const bool took_part = std::ranges::any_of(
        state.submissions_of(team_id), [](const ContestSubmission* one) { return !one->is_practice; });
    return took_part ? std::optional<std::string>("You took part in this contest.") : std::nullopt;
}

Viewpoint virtual_viewpoint(const ContestState& state, const Participation& participation, Timestamp now) {
    const Schedule& schedule = state.schedule;
    Viewpoint viewpoint{.hidden_from = schedule.hidden_from(now), .virtual_team_id = participation.id};
    if (const Milliseconds time = now - participation.start; time < own_duration(state)) {
        viewpoint.until = time;
        if (schedule.freeze_duration > Milliseconds::zero())
            viewpoint.hidden_from = schedule.duration - schedule.freeze_duration;
    }
    return viewpoint;
}

}  // namespace grader::contest
