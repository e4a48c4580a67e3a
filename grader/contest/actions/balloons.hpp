// This file tracks balloons. Everyone in the room can see a balloon, so balloons follow the public
// scoreboard.
#pragma once

#include "contest/database/repository.hpp"

namespace grader::contest {

struct EarnedBalloon {
    const Team* team;
    const ContestProblem* problem;
    Arrival solved;
    bool is_first = false;
    std::optional<Timestamp> delivered{};
};

/// Returns the undelivered balloons, oldest first, and then the delivered balloons, newest first. A balloon
/// keeps its place for a minute after its delivery, so that the rows do not shift while another balloon
/// runner is about to tap one. The results point into the state.
std::vector<EarnedBalloon> earned_balloons(const Repository& repository, const ReadView& read_view);

/// Returns a sentence that names the balloon. Throws Conflict if someone else has just made the same change.
std::string set_delivered(Repository& repository, const std::string& team_id, const std::string& problem_id,
                          bool is_delivered);

}  // namespace grader::contest
