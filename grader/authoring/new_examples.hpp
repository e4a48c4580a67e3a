#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace grader::authoring {

/// Copies the installed examples to a new or empty folder, and returns the names at its top. Throws
/// InputError.
std::vector<std::string> new_examples(const std::filesystem::path& folder);

}  // namespace grader::authoring
