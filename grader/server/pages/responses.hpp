// From what a page's function gives to bytes, with the headers that every response has.
#pragma once

#include "server/failure.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// What each form must send back. Only whoever has the cookie can know it.
std::string form_token(std::string_view cookie);

/// Browsers save it, and never show it.
http::Response download_of(std::string_view file_name, http::Chunk content);
/// Browsers show it as text, whatever it holds.
http::Response plain_text(http::Chunk content);
/// One that render_page() made, and that has its own policy.
http::Response whole_page(std::string html);
http::Response json_response(int status, const json::value& value);

void send_result(RequestContext& context, HandlerResult result);
/// Asks the visitor, whose form then comes again with the answer.
void send_question(RequestContext& context, const contest::NeedsConfirmation& need);
void send_failure(RequestContext& context, const Failure& failure);

}  // namespace grader::server::pages
