// This file finds grader's installed files. Their paths are relative to the running program, so an
// installation can be moved.
#pragma once

#include <filesystem>

namespace grader {

/// Returns the folder of the running executable. In a portable copy, that executable is the dynamic loader.
std::filesystem::path program_folder();

/// Returns the path of grader-sandbox. That program is looked for beside the running executable, as in a
/// build folder or a portable copy, and then in its installed place. Throws if it is in neither place.
std::filesystem::path sandbox_helper_program();

/// Returns the folder with the examples and the AppArmor profile. The folder exists only in an installation.
std::filesystem::path installed_data_folder();

}  // namespace grader
