// This file plans the reveal, which turns the frozen scoreboard into the full scoreboard step by step. Each
// step works on the lowest team whose place is not yet settled.
#pragma once

#include "contest/rules/scoreboard.hpp"

namespace grader::contest {

/// A RevealStep opens a team's leftmost frozen cell, or settles the place of a team that has none left.
struct RevealStep {
    std::string team_id;
    /// The team has this row after the step. The row is unset if the step settles the team's place.
    std::optional<ScoreRow> row{};
    /// The step opens the cell with this index.
    std::size_t cell = 0;
};

/// Returns the steps in order. `full` must have a row for each team in `frozen`.
std::vector<RevealStep> reveal_steps(Scoreboard frozen, const Scoreboard& full, const ContestState& state);

}  // namespace grader::contest
