// This file finds the people that a hand-in could be from if an encoding was guessed wrongly. A zip's "René"
// may be read as "RenÚ", which must not give that hand-in to Renu.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/roster/candidates.hpp"

namespace grader::course {

/// Acts like candidate_finder(). If the roster or a claim was not in UTF-8, a finding by name also gets the
/// people who fit in any other code page, and a doubt.
std::function<Finding(const Claim&)> candidate_finder_for_any_encoding(
    const std::vector<Claim>& claims, const Roster& roster, const std::vector<std::string>& problem_ids);

}  // namespace grader::course
