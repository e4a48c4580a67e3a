// This file finds an ICPC package's statements, such as statement/problem.en.md, and its titles in
// problem.yaml.
#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

Statements list_icpc_statements(const fs::path& root);
std::vector<StatementSource> list_icpc_editorials(const fs::path& root);

}  // namespace grader::problem
