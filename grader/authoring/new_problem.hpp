#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace grader::authoring {

/// Copies the template of this type to `folder`, which must be new or empty, and returns the files' names.
/// Throws InputError.
std::vector<std::string> new_problem(const fs::path& folder, const std::string& type);

/// Returns the files of templates/ keyed by path. The build generates this function.
std::map<std::string, std::string_view> problem_templates();

}  // namespace grader::authoring
