#pragma once

#include <boost/json/value.hpp>

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// Writes a document in pandoc's JSON. Each node has a kind "t" and a content "c", as in pandoc-types 1.22
/// and 1.23.
void write_pandoc_tree(const boost::json::value& document, StatementWriter& writer);

}  // namespace grader::problem
