// This file finds the functions in a source.
#pragma once

#include "course/similarity/lexer.hpp"

namespace grader::course {

/// Cuts a file into units, which can be moved without changing the program. A unit is a function, or what
/// stands between functions. Imports, prototypes, documentation strings, semicolons and the braces of blocks
/// are left out. Where indentation makes the blocks, each block ends in a block_end.
Lexemes outline(const Lexemes& lexemes, const Dialect& dialect);

}  // namespace grader::course
