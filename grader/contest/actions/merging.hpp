// This file merges the contest's folder into its state. A value in the folder takes effect only if it differs
// from the folder's value at the last import. For example, a team that an admin renamed keeps its new name
// when the folder changes only the team's seat.
#pragma once

#include "contest/actions/packages.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

/// Returns the folder's value at the last import, or an empty string if there was none.
std::string imported_value(const ContestState& state, const std::string& id);

/// `prepared` has an entry for each of the folder's problems, which is set if the package is new. Throws
/// InputError for a change that would falsify the results, and warns of a change that comes too late.
void merge_folder(Transaction& transaction, const ContestFolder& folder,
                  std::span<const std::optional<PreparedProblem>> prepared, Diagnostics& diagnostics);

}  // namespace grader::contest
