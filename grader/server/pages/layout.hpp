// What is around every page: the menu, the clock and the notice.
#pragma once

#include "server/pages/templates.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// The page in pieces. The visitor must hold no ReadView.
std::vector<http::Chunk> render_view(RequestContext& context, const View& view);

/// Returns whether guests can register a team in this contest now.
bool may_register(const RequestContext& context, const contest::ReadView& read_view);

/// What every form sends: the token of its cookie, the page's nonce, and for the jury what they have seen.
std::string hidden_fields(const RequestContext& context);

/// The countdown and its caption.
json::object clock_values(const contest::ReadView& read_view);

}  // namespace grader::server::pages
