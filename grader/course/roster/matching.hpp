// This file decides whose hand-in is whose. A wrong match gives away a grade, so any doubt means no match.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/roster/roster.hpp"

namespace grader::course {

/// A claim is what a hand-in's name says about its author. With a platform, `id` is that platform's number or
/// login, and `name` is the platform's spelling of a person's or a group's name. Canvas writes "doejane" or
/// "doe_jane", or nothing for an anonymous hand-in, and the others write the full name. Without a platform,
/// both members are the name of the folder or file, such as "0042", "jane.doe", "Doe, Jane", "hw1-janedoe" or
/// "0042_Jane Doe".
struct Claim {
    std::string id;
    std::string name;
    Platform platform = Platform::none;
    /// This is true if the name was not stored in UTF-8, so that its encoding had to be guessed.
    bool has_guessed_name = false;
};

/// Both members hold indices into roster.people.
struct Match {
    /// The person is set only if the match is certain.
    std::optional<std::size_t> person{};
    /// If the match is not certain, these are the people that the hand-in could be from.
    std::vector<std::size_t> candidates{};
};

/// Returns a match for each claim. Several claims may get one person. A claim that has candidates but no
/// match gets a warning, and a claim that fits nobody gets no warning. `problem_ids` may stand beside a name,
/// as in "jdoe_sum".
std::vector<Match> match_to_roster(const std::vector<Claim>& claims, const Roster& roster,
                                   Diagnostics& warnings, const std::vector<std::string>& problem_ids = {});

/// Returns a predicate that checks whether a folder's name means exactly one person on the roster. The roster
/// must outlive the predicate.
std::function<bool(const std::string&)> roster_test(const Roster& roster);

}  // namespace grader::course
