// This file finds the people that one hand-in could be from. matching.cpp then handles hand-ins that claim
// the same person.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/roster/directory.hpp"
#include "course/roster/matching.hpp"

namespace grader::course {

/// The kinds of evidence are ordered from the strongest to the weakest.
enum class Evidence { id, alias, number, identifier_inside, name, name_inside };

struct Finding {
    Evidence evidence = Evidence::id;
    Candidates people{};
    /// If this is not empty, it says why even a lone candidate is not accepted.
    std::string doubt{};
};

/// Returns a function that finds a claim's candidates. `claims` must cover the whole class, because a word
/// that most claims share, such as "homework", is treated as a label and not as a name. The roster must
/// outlive the function, which is not thread-safe.
std::function<Finding(const Claim&)> candidate_finder(const std::vector<Claim>& claims, const Roster& roster,
                                                      const std::vector<std::string>& problem_ids);

}  // namespace grader::course
