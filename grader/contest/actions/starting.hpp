#pragma once

#include "contest/actions/actor.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// Starts the team's window while the contest runs, or its virtual participation after the end.
void start_own_clock(Repository& repository, const Actor& team);

}  // namespace grader::contest
