// This file has an admin's actions on the problems of a running contest. Existing verdicts stay until a
// rejudge. The actions that return a string return a sentence that says what was done.
#pragma once

#include "contest/actions/actor.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// Checks what an admin has typed for a new problem. An empty label becomes the first free letter.
ContestProblem checked_new_problem(const ContestState& state, std::string_view id, std::string_view label,
                                   std::string_view name, std::string_view color);

/// Adds the reviewed problem, or replaces its package.
std::string accept_package(Service& service, const Actor& admin, const std::string& review_id);
std::string restore_previous_package(Repository& repository, jobs::ProblemStore& problem_store,
                                     const Actor& admin, const std::string& problem_id);
std::string set_withdrawn(Repository& repository, const Actor& admin, const std::string& problem_id,
                          bool is_withdrawn);

}  // namespace grader::contest
