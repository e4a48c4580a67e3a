// This file starts an exercise, from the tests and the solution that an instructor already has, or from
// nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace grader::authoring {

/// Writes an exercise.yaml for what the folder holds. A new or empty folder gets a small whole example, whose
/// `type` is "pytest" or "commands". Returns the names of the files that were written. Throws InputError.
std::vector<std::string> new_exercise(const std::filesystem::path& folder, const std::string& type);

}  // namespace grader::authoring
