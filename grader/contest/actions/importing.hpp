// Bringing the contest's folder into its state, at each start.
#pragma once

#include "contest/config/contest_folder.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// Throws InputError if the state is another contest's.
void require_same_contest(const Service& service, const ContestFolder& folder);

/// All of it or none. Throws InputError, and adds a warning for each change that can no longer be made.
void import_folder(Service& service, const ContestFolder& folder, judge::Observer& observer,
                   Diagnostics& diagnostics, const std::stop_token& stop);

}  // namespace grader::contest
