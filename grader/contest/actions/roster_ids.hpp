// This file gives public ids to the teams of a roster. Everyone can see a team's id, and a roster's ids may
// be student numbers. A public id is derived from the roster's id and the contest's secret.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// Returns the folder with a public id for each team of its roster. A team that the contest already stores
/// with the roster's id keeps that id, because its submissions refer to that id.
ContestFolder with_public_team_ids(ContestFolder folder, const std::string& secret, Transaction& transaction);

/// Returns the id that the contest's folder gives the team. Only an admin may see this id.
std::string listed_team_id(const ContestState& state, const std::string& team_id);

}  // namespace grader::contest
