#pragma once

#include "contest/service.hpp"

namespace grader::web {

/// The jury's test solutions, as a table. An empty `problem_id` is for all problems.
std::string test_solutions_markup(Service& service, const ContestState& state, const std::string& problem_id);

}  // namespace grader::web
