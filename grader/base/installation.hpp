// Where grader's other files are. They are found from the program's own place, so an installation can be
// moved.
#pragma once

#include <filesystem>

namespace grader {

std::filesystem::path this_program();

/// Beside this program, as in a build or an autograder, or else where it is installed. Throws if it is
/// missing.
std::filesystem::path sandbox_helper_program();

/// Has the examples and the AppArmor profile. Only an installation has it.
std::filesystem::path installed_data_folder();

}  // namespace grader
