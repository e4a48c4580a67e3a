// This file renders the layout around every page, with the menu, the clock and the notice.
#pragma once

#include "server/pages/templates.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// Returns the whole page in chunks. The calling thread must not hold a ReadView.
std::vector<http::Chunk> render_view(RequestContext& context, const View& view);

/// Returns whether guests can register a team in this contest now.
bool may_register(const RequestContext& context, const contest::ReadView& read_view);

/// Renders the fields that every form sends: the CSRF token, the page's nonce, and for the jury the last
/// audit entry that the page reflects.
std::string hidden_fields(const RequestContext& context);

/// Returns the values for the countdown and its caption. A team's own clock takes the place of the contest's.
json::object clock_values(const contest::ReadView& read_view, const contest::Viewer& viewer = {});

}  // namespace grader::server::pages
