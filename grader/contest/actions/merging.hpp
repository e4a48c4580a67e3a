// A value in the contest's folder takes effect when it differs from what the folder said last time, so that
// what an admin has changed since then stays.
#pragma once

#include "contest/actions/packages.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// What the folder said last time; empty if nothing.
std::string imported_value(const ContestState& state, const std::string& id);

/// `prepared` has an entry for each of the folder's problems, set where its package is new. Throws InputError
/// for a change that would falsify the results, and warns of one that is too late.
void merge_folder(Transaction& transaction, const ContestFolder& folder,
                  std::span<const std::optional<PreparedProblem>> prepared, Diagnostics& diagnostics);

}  // namespace grader::contest
