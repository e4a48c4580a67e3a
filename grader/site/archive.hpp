#pragma once

#include <cstddef>

#include "contest/database/repository.hpp"
#include "contest/rules/visibility.hpp"

namespace grader::site {

/// Returns whether the contest's problems may be published: it has ended, and no result is hidden any more.
bool may_be_archived(const contest::Schedule& schedule, Timestamp now);

/// Adds the contest's problems to the archive, with the packages and limits that judged them. Returns how
/// many were new there. The contest cannot be opened again afterwards. Throws RuleViolation.
std::size_t archive_problems(contest::Repository& contest, contest::Repository& archive,
                             const contest::Viewer& admin);

}  // namespace grader::site
