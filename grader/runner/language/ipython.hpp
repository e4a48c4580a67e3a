// This file rewrites the cells of a notebook, which may hold IPython's magics and shell commands, as plain
// Python.
#pragma once

#include "base/text.hpp"
#include "runner/language/notebook_cells.hpp"

namespace grader::runner {

/// Returns the cells as one script. Throws InputError, which names `notebook`, if all the code is in cells
/// that Python does not run.
std::string script_of_cells(const std::vector<CodeCell>& cells, const std::string& notebook);

/// Returns the lines of a Python source, without its comments and blank lines.
Words python_code_lines(std::string_view source);

}  // namespace grader::runner
