#pragma once

#include "server/request_context.hpp"

namespace grader::server::pages {

/// Renders the jury's test solutions as a table. An empty `problem_id` selects all problems.
std::string test_solutions_markup(const RequestContext& context, const contest::ContestState& state,
                                  const std::string& problem_id);

}  // namespace grader::server::pages
