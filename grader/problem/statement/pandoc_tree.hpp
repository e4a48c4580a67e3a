#pragma once

#include <boost/json/value.hpp>

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// `document` is pandoc's JSON: nodes with a kind "t" and content "c", as pandoc-types 1.22 and 1.23 have
/// them.
void write_pandoc_tree(const boost::json::value& document, StatementWriter& writer);

}  // namespace grader::problem
