// This file turns a Jupyter notebook into a Python script. A notebook is converted where it is read, so that
// all other code sees an ordinary source, and never the notebook's stored outputs and pictures.
#pragma once

#include <string>
#include <string_view>

#include "base/bundle.hpp"

namespace grader::runner {

/// Returns whether the name ends in ".ipynb".
bool is_notebook(std::string_view name);

/// Returns "bowling.py" for "bowling.ipynb", and any other name unchanged.
std::string script_name_of(std::string_view name);

/// Returns the notebook's code cells as one script, in which each line ends in a comment such as "# cell 3,
/// line 2". The script's name is script_name_of(notebook.name). But if the code imports a module of that
/// name, which the script would hide, ".py" is added to the notebook's whole name instead.
///
/// Throws InputError if the notebook is damaged or not in Python. The message follows the notebook's name.
File script_of_notebook(const File& notebook);

/// Returns whether two Python sources differ only in comments and blank lines.
bool have_same_code(std::string_view one, std::string_view other);

/// Replaces each notebook by its script. Throws InputError as script_of_notebook() does, and also if
/// "x.ipynb" is beside an "x.py" that has other code.
void convert_notebooks(Files& files);

}  // namespace grader::runner
