// Everyone sees a team's id, and a roster's ids may be student numbers. So the server gives those teams other
// ids, which only its secret links to the roster's.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// The folder with a public id for each team of its roster. A team that the contest already has under its
/// roster's id keeps that, since its submissions refer to it.
ContestFolder with_public_team_ids(ContestFolder folder, const std::string& secret, Transaction& transaction);

/// The id that the contest's folder gives the team. It is for the admin's eyes.
std::string listed_team_id(const ContestState& state, const std::string& team_id);

}  // namespace grader::contest
