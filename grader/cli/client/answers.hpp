// These functions read a server's JSON. If the JSON has an unexpected shape, they return an empty value and
// do not throw.
#pragma once

#include "base/json.hpp"

namespace grader::cli::client {

/// Returns null unless `value` is an object with this field.
inline json::value field_of(const json::value& value, std::string_view name) {
    const json::value* field = value.is_object() ? value.get_object().if_contains(name) : nullptr;
    return field != nullptr ? *field : json::value();
}

inline std::string text_of(const json::value& value, std::string_view name) {
    const json::value field = field_of(value, name);
    return field.is_string() ? std::string(field.get_string()) : "";
}

inline json::array items_of(const json::value& value) {
    return value.is_array() ? value.get_array() : json::array();
}

}  // namespace grader::cli::client
