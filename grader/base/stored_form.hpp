// This header declares the JSON in which values are stored in a database or sent to a worker. The JSON keys
// are listed in jobs/stored_values.cpp and contest/database/stored_records.cpp.
#pragma once

#include <boost/json/value.hpp>
#include <string_view>

namespace grader {

/// This template is instantiated only for the types that those two files pass to GRADER_STORED.
template <class Value>
boost::json::value stored_form(const Value& value);

/// A member whose key is absent keeps its default, so values from an older version of grader can be read. A
/// value of the wrong type throws.
template <class Value>
Value from_stored_form(const boost::json::value& form);

/// Parses JSON whose strings may hold any bytes, as a program's output does.
boost::json::value parse_stored(std::string_view text);

}  // namespace grader
