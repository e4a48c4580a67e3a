// The options of the forms' lists.
#pragma once

#include "contest/actions/rejudging.hpp"
#include "server/pages/context.hpp"

namespace grader::web {

std::string problem_options(Service& service, const std::vector<const ContestProblem*>& problems,
                            std::string_view chosen = {});
std::string team_options(const ContestState& state, std::string_view chosen = {});
std::string language_options(const std::vector<const Recipe*>& recipes, std::string_view chosen = {});

/// By name.
std::vector<const Team*> teams_in_order(const ContestState& state);

SubmissionFilter filter_in(const http::Fields& fields);
/// The fields that filter_in() reads.
std::string filter_markup(Service& service, const ContestState& state, const SubmissionFilter& filter);

}  // namespace grader::web
