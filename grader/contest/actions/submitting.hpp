#pragma once

#include "contest/actions/validation.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// For each team.
inline constexpr int max_submissions_a_minute = 20;
inline constexpr int max_unjudged_submissions = 20;
inline constexpr Bytes largest_trial_input = 1 * MiB;

/// Why the team cannot submit at that moment; nothing if it can.
std::optional<std::string> why_closed(const ContestState& state, const std::string& team_id,
                                      Timestamp moment);

struct SubmitOptions {
    /// The same draft with the same nonce is taken only once.
    std::string_view nonce{};
    /// Throw NeedsConfirmation if it is the same as the team's last submission to the problem.
    bool asks_about_repeats = false;
};

/// It is on disk when this returns.
Id submit(Service& service, const Viewer& team, Draft draft, Timestamp arrived, const SubmitOptions& options);

/// On the samples, unless there is an input.
void start_trial(Service& service, const Viewer& team, Draft draft, const std::optional<std::string>& input);

/// At any time, also before the start and for a withdrawn problem.
Id start_test_solution(Service& service, const Viewer& judge, Draft draft);

}  // namespace grader::contest
