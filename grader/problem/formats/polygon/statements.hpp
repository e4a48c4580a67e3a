// This file finds a Polygon package's statements, and its titles in problem.xml.
#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

Statements list_polygon_statements(const fs::path& root);
std::vector<StatementSource> list_polygon_editorials(const fs::path& root);

}  // namespace grader::problem
