// This file writes a Markdown statement. Only markdown.cpp includes md4c.
#pragma once

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// Writes CommonMark with formulas, tables, footnotes and the commands that place samples.
void write_markdown(std::string markdown, StatementWriter& writer);

}  // namespace grader::problem
