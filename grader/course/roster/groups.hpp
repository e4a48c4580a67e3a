// This file matches hand-ins to the groups on a roster.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/roster/matching.hpp"

namespace grader::course {

struct GroupMatch {
    /// These are indices into roster.people. There are none unless the claim has the name of a group on the
    /// roster.
    std::vector<std::size_t> members{};
    /// This is false if two groups, or two hand-ins, have that name.
    bool is_certain = false;
};

/// Returns a match for each claim. A plain name that could be a group's as well as a person's is reported as
/// an error.
std::vector<GroupMatch> match_to_groups(const std::vector<Claim>& claims, const Roster& roster,
                                        Diagnostics& warnings);

}  // namespace grader::course
