// Writing JSON from text that may hold any bytes.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "base/base.hpp"
#include "base/rational.hpp"

namespace grader {

namespace json = boost::json;

/// Any bytes as a JSON string, which must be valid UTF-8.
json::value json_text(std::string_view bytes);
json::array json_texts(const std::vector<std::string>& texts);
/// Any text as a value that YAML and JSON both read back as it is.
std::string quoted_value(std::string_view text);

json::value json_score(const std::optional<Rational>& score);

std::string json_line(const json::value& value);
/// `fields` after "schema", as one line.
std::string json_document(const json::object& fields);
/// With a last field `list`, whose items are too many to hold as values all at once.
std::string json_document(const json::object& fields, std::string_view list, std::size_t count,
                          const std::function<json::value(std::size_t)>& item);

/// Paths within `package` are given relative to it.
json::array json_of(const std::vector<Diagnostic>& diagnostics, const std::filesystem::path& package);

}  // namespace grader
