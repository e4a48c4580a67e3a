#pragma once

#include <string>

#include "problem/package/statement_source.hpp"

namespace grader::problem {

/// Returns a Markdown statement with its text. A top-level heading on the first line is left out, because it
/// repeats the title.
StatementSource markdown_statement(const fs::path& file, const std::string& language);

}  // namespace grader::problem
