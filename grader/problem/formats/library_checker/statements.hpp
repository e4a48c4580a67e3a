// This file turns Library Checker's task.md, which holds all languages and refers to info.toml, into plain
// Markdown.
#pragma once

#include "problem/package/statement_source.hpp"

namespace grader::problem {

Statements list_library_checker_statements(const fs::path& root);

}  // namespace grader::problem
