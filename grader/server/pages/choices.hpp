// This file renders the <option> elements of the forms' lists, and the filter for submissions.
#pragma once

#include "contest/actions/rejudging.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

std::string problem_options(jobs::ProblemStore& problem_store,
                            const std::vector<const contest::ContestProblem*>& problems,
                            std::string_view chosen = {});
std::string team_options(const contest::ContestState& state, std::string_view chosen = {});
std::string language_options(const std::vector<const runner::Recipe*>& recipes, std::string_view chosen = {});

/// Returns the teams sorted by name.
std::vector<const contest::Team*> teams_in_order(const contest::ContestState& state);

contest::SubmissionFilter filter_in(const http::Fields& fields);
/// Renders the form fields that filter_in() reads.
std::string filter_markup(contest::Service& service, const contest::ContestState& state,
                          const contest::SubmissionFilter& filter);

}  // namespace grader::server::pages
