// This file turns a page handler's result into a response, and adds the headers that every response has.
#pragma once

#include "server/failure.hpp"
#include "server/request_context.hpp"

namespace grader::server::pages {

/// Returns the CSRF token that each form must send back. Only the holder of the cookie can know it.
std::string form_token(std::string_view cookie);

/// Gives a guest a cookie, because a form's CSRF token is derived from the cookie.
void ensure_cookie(RequestContext& context);

/// Returns a response that browsers save as a file and never display.
http::Response download_of(std::string_view file_name, http::Chunk content);
/// Returns a CSV file as a download that spreadsheets open as UTF-8.
http::Response spreadsheet_download(std::string_view file_name, const std::string& csv);
/// Returns a response that browsers display as plain text, whatever it contains.
http::Response plain_text(http::Chunk content);
/// Returns a response for a standalone page from render_page(), which carries its own
/// Content-Security-Policy.
http::Response whole_page(std::string html);
http::Response json_response(int status, const json::value& value);

void send_result(RequestContext& context, HandlerResult result);
/// Asks the viewer to confirm a change. The browser then sends the form again with the confirmation token.
void send_question(RequestContext& context, const contest::NeedsConfirmation& need);
void send_failure(RequestContext& context, const Failure& failure);

}  // namespace grader::server::pages
