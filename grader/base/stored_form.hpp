// The JSON in which values are stored. Its names are those of the members, as stored_values.cpp and
// stored_records.cpp list them.
#pragma once

#include <boost/json/value.hpp>

namespace grader {

/// For the types that those files list.
template <class Value>
boost::json::value stored_form(const Value& value);

/// A member that is not mentioned keeps its default. Throws if one has the wrong type.
template <class Value>
Value from_stored_form(const boost::json::value& form);

/// Strings may hold any bytes.
boost::json::value parse_stored(std::string_view text);

}  // namespace grader
