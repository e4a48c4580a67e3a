// This file makes a built program's folder look as it did when its author ran the program.
#pragma once

#include "runner/language/program.hpp"

namespace grader::runner {

/// Makes relative paths work from whichever folder the author started the program in. `start` is the source
/// in which the program starts, and `handed_in` holds the submission's files.
///
/// One author runs "src/main.py" from the top of the project, and another from within "src". So the working
/// folder shows the files of the top and of each folder above `start`. If the source has a path such as
/// "../data/x", the project's own folders are around the working folder too. A script that was run from
/// its own folder and looks up its own path starts in that very folder, so that both paths lead to one file.
void arrange_working_folder(Program& program, const std::string& start, const Files& handed_in,
                            const Recipe& recipe);

/// Copies the data files beside `start` into the folder of the main class's package. Java looks for resources
/// there, and the source need not be in that folder.
void show_resources_in_package(Program& program, const std::string& start);

/// A Python file that imports from its own package cannot run as a script. This gives the program an entry
/// point that runs the file as `python -m` would.
void start_within_python_package(Program& program);

}  // namespace grader::runner
