// Mustache templates, filled from JSON values. Only template.cpp sees the library.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>

namespace grader {

namespace json = boost::json;

/// {{name}} is escaped with escape_html(), so strings may hold any bytes; {{{name}}} is for markup. A section
/// is left out for null, false, an empty string and an empty list.
std::string render_template(std::string_view source, const json::value& values);

}  // namespace grader
