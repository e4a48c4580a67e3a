// Taking a request's target apart.
#pragma once

#include <optional>

#include "server/http/http.hpp"

namespace grader::server::http {

/// Decodes "a=1&b=2". Nothing if a percent sign starts no escape.
std::optional<Fields> parse_query(std::string_view text);

/// Sets the request's target, path and query. False if `target` names no path, or cannot be decoded.
bool set_target(Request& request, std::string_view target);

}  // namespace grader::server::http
