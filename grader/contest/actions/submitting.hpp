#pragma once

#include "contest/actions/validation.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// These limits apply to each team.
inline constexpr int max_submissions_a_minute = 20;
inline constexpr int max_unjudged_submissions = 20;
inline constexpr Bytes largest_trial_input = 1 * MiB;

/// Returns the reason why the team cannot submit at that moment, or nothing if it can.
std::optional<std::string> why_closed(const ContestState& state, const std::string& team_id,
                                      Timestamp moment);

struct SubmitOptions {
    /// A draft that arrives again with the same nonce is submitted only once.
    std::string_view nonce{};
    /// If this is true, submit() throws NeedsConfirmation for a draft that equals the team's last submission
    /// to the problem.
    bool asks_about_repeats = false;
};

/// Stores and queues a submission, and returns its id. The submission is on disk when this returns.
Id submit(Service& service, const Viewer& team, Draft draft, Timestamp arrived, const SubmitOptions& options);

/// Starts a trial run on `input`, or on the samples if there is no input.
void start_trial(Service& service, const Viewer& team, Draft draft, const std::optional<std::string>& input);

/// Starts judging a solution for the jury. This works at any time, even before the start or for a withdrawn
/// problem.
Id start_test_solution(Service& service, const Viewer& judge, Draft draft);

}  // namespace grader::contest
