// This file writes the rows as a table and as JSON. docs/performance.md describes the JSON.
#pragma once

#include <boost/json/object.hpp>

#include "bench.hpp"

namespace bench {

/// Describes the hardware, the kernel and the kind of sandbox.
boost::json::object describe_machine();

void print_row(const Row& row);
boost::json::object json_of(const std::string& benchmark, const Row& row);

}  // namespace bench
