// This file puts a problem's statement on a page, in the language that the reader has chosen.
#pragma once

#include <string>

#include "contest/rules/state.hpp"
#include "jobs/problem_store.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// Returns a text like "1 s, 256 MiB".
std::string limits_text(const problem::Problem& problem);
bool has_solved_in_practice(const contest::ContestState& state, const std::string& team_id,
                            const std::string& problem_id);

/// Adds the markup, with the styles and scripts that it needs.
void add_markup(View& view, const RequestContext& context, const jobs::StoredStatement& statement);
/// Adds the statement, the links to its other languages, and the attachments, whose paths start with `path`.
void add_statement(View& view, const RequestContext& context, const jobs::StoredProblem& stored,
                   const std::string& path);
/// Throws NotFound.
http::Response attachment_of(const RequestContext& context, const jobs::StoredProblem& stored,
                             const std::string& name);

}  // namespace grader::server::pages
