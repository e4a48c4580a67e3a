// This file computes the reveal (as in the ICPC Resolver), which goes step by step from the frozen scoreboard
// to the full scoreboard. Each step concerns the lowest team whose rank is not settled.
#pragma once

#include "contest/rules/scoreboard.hpp"

namespace grader::contest {

/// A step opens a team's leftmost frozen cell, or settles a team that has no frozen cell left.
struct RevealStep {
    std::string team_id;
    /// The team's row after the step. It is unset where the step settles the team.
    std::optional<ScoreRow> row{};
    /// The index of the cell that is opened.
    std::size_t cell = 0;
};

/// `full` must have a row for each team of `frozen`.
std::vector<RevealStep> reveal_steps(Scoreboard frozen, const Scoreboard& full, const ContestState& state);

}  // namespace grader::contest
