// This file turns the notebooks of a hand-in into Python sources.
#pragma once

#include "course/downloads/unpacking.hpp"

namespace grader::course {

/// One student's notebooks may have this size in total, with their stored outputs.
inline constexpr Bytes max_notebooks = 128 * MiB;

/// Replaces "sum.ipynb" by its script "sum.py", or gives it a fault. If there is a "sum.py" already, a
/// notebook with the same code is dropped, and one with other code becomes the rival program "sum.ipynb.py".
void convert_handed_notebooks(std::vector<HandedFile>& files);

/// Returns whether the file is the script of a notebook that kept its whole name, as "sum.ipynb.py" is.
bool keeps_name_of_notebook(const HandedFile& file);

}  // namespace grader::course
