// Only markdown.cpp sees md4c.
#pragma once

#include "problem/statement/writer.hpp"

namespace grader::problem {

/// CommonMark with formulas, tables, footnotes and the commands that place samples.
void write_markdown(std::string markdown, StatementWriter& writer);

}  // namespace grader::problem
