// This file fills Mustache templates from JSON values. Only template.cpp includes the Mustache library.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <string_view>

namespace grader {

namespace json = boost::json;

/// Renders the template `source`. {{name}} is escaped with escape_html(), so a string may hold any bytes.
/// {{{name}}} is not escaped, and is meant for markup. A section is left out if its value is null, false, an
/// empty string or an empty list.
std::string render_template(std::string_view source, const json::value& values);

}  // namespace grader
