// Whom one hand-in could be from, apart from the other hand-ins' claims to the same people.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/roster/directory.hpp"
#include "course/roster/matching.hpp"

namespace grader::course {

/// Strongest first.
enum class Evidence { id, alias, number, identifier_inside, name, name_inside };

struct Finding {
    Evidence evidence = Evidence::id;
    Candidates people{};
    /// Why even a lone candidate is not taken.
    std::string doubt{};
};

/// `claims` are all of the class's, which tell the words that are no part of a name. The roster must outlive
/// the result, which is not thread-safe.
std::function<Finding(const Claim&)> candidate_finder(const std::vector<Claim>& claims, const Roster& roster,
                                                      const std::vector<std::string>& problem_ids);

}  // namespace grader::course
