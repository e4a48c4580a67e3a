// Whose hand-in is whose. A wrong match gives away a grade, so doubt means no match.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// Who a hand-in says it is from. With a platform, `id` is that platform's number or login and `name` its
/// mangled name for a person or a group (Canvas: "doejane" or "doe_jane", empty if anonymous; elsewhere the
/// full name). Without one, both are the folder's or file's name: "0042", "jane.doe", "Doe, Jane",
/// "hw1-janedoe", "0042_Jane Doe".
struct Claim {
    std::string id;
    std::string name;
    Platform platform = Platform::none;
};

/// Both hold indexes into roster.people.
struct Match {
    /// Set only if it is certain.
    std::optional<std::size_t> person{};
    /// Otherwise, those whom it could be from.
    std::vector<std::size_t> candidates{};
};

/// One for each claim. Several claims may get one person. A claim that has candidates but no match gets a
/// warning; one that fits nobody gets none. `problem_ids` may stand beside a name, as in "jdoe_sum".
std::vector<Match> match_to_roster(const std::vector<Claim>& claims, const Roster& roster,
                                   Diagnostics& warnings, const std::vector<std::string>& problem_ids = {});

/// Tells whether a folder's name is that of one person on the roster, which must outlive the test.
std::function<bool(const std::string&)> roster_test(const Roster& roster);

}  // namespace grader::course
