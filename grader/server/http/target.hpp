// This file splits a request's target into its path and query. Boost.URL only decodes the pieces, because its
// parser refuses the "[", "|" and "{" that browsers leave unescaped.
#pragma once

#include <optional>

#include "server/http/http.hpp"

namespace grader::server::http {

/// Decodes a query such as "a=1&b=2". Returns nothing if a percent sign does not start an escape.
std::optional<Fields> parse_query(std::string_view text);

/// Sets the request's target, path and query. Returns false if `target` has no path or cannot be decoded.
bool set_target(Request& request, std::string_view target);

}  // namespace grader::server::http
