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

/// Throws InputError unless the folder is missing or empty.
void require_new_folder(const fs::path& folder);

/// Copies one folder of templates/ to a new or empty folder, and returns the names of its files.
std::vector<std::string> copy_template(const std::string& name_of_template,
                                       const std::filesystem::path& folder);

/// Writes a file of a new problem, exercise or assignment. Throws InputError.
void write_new_file(const std::filesystem::path& folder, const std::string& name, std::string_view content,
                    bool executable = false);

}  // namespace grader::authoring
