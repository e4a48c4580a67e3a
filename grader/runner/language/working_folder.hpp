// Making a built program's folder look as it does where its author starts the program.
#pragma once

#include "runner/language/program.hpp"

namespace grader::runner {

/// One author starts "src/main.py" from the top of the project, and another from within "src". So the files
/// of each folder above `start` also appear at the top, under the names that are still free there.
void show_neighbours_at_top(Program& program, const std::string& start);

/// Java looks for a class's resources in the folder of its package, in which its source `start` need not lie.
void show_resources_in_package(Program& program, const std::string& start);

/// A Python file that imports from its own package cannot run as a script. This gives the program an entry
/// point that runs the file as `python -m` would.
void start_within_python_package(Program& program);

}  // namespace grader::runner
