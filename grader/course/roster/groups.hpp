// The members of the groups that handed in together.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/roster/matching.hpp"

namespace grader::course {

struct GroupMatch {
    /// Indexes into roster.people. Empty unless the claim has the name of one of the roster's groups.
    std::vector<std::size_t> members{};
    /// False if two groups, or two hand-ins, have that name.
    bool is_certain = false;
};

/// One for each claim. It is an error if a plain name could be a group's as well as a person's.
std::vector<GroupMatch> match_to_groups(const std::vector<Claim>& claims, const Roster& roster,
                                        Diagnostics& warnings);

}  // namespace grader::course
