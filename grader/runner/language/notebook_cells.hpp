// This file reads the code cells of a notebook in nbformat 3 or 4.
#pragma once

#include <string>
#include <vector>

#include "base/bundle.hpp"

namespace grader::runner {

struct CodeCell {
    /// Cells are counted from 1, and the text cells count too.
    std::size_t number = 0;
    std::string source;
};

/// Returns the cells that are to be run. Throws InputError if the notebook is damaged or not in Python.
std::vector<CodeCell> code_cells_of(const File& notebook);

}  // namespace grader::runner
