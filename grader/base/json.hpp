// This file writes JSON from text that may hold any bytes.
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

/// Turns any bytes into a JSON string. JSON must be valid UTF-8, so each invalid byte is escaped as \xNN.
json::value json_text(std::string_view bytes);
json::array json_texts(const std::vector<std::string>& texts);
/// Returns `text` in double quotes, escaped so that both YAML and JSON read the same text back.
std::string quoted_value(std::string_view text);

json::value json_score(const std::optional<Rational>& score);

/// Serializes `value` as one line, which ends in a newline.
std::string json_line(const json::value& value);
/// Serializes an object as one line: first "schema" with the schema's version, and then `fields`.
std::string json_document(const json::object& fields);
/// Serializes a document whose last field is an array of `count` items, with `list` as its key. The callback
/// `item` supplies them one at a time, so that a long array is never held as JSON values all at once.
std::string json_document(const json::object& fields, std::string_view list, std::size_t count,
                          const std::function<json::value(std::size_t)>& item);

/// Converts diagnostics to JSON. A path within `package` is given relative to the package.
json::array json_of(const std::vector<Diagnostic>& diagnostics, const std::filesystem::path& package);

}  // namespace grader
