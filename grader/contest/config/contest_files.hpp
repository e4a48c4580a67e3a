// This file finds and parses the files of a contest's folder, each of which may be YAML or JSON.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/yaml.hpp"

namespace grader::contest {

/// Returns the first of NAME.yaml, NAME.yml and NAME.json that exists, and warns of the others.
std::optional<fs::path> find_contest_file(const fs::path& folder, const std::string& name,
                                          Diagnostics& diagnostics);

/// Returns the file's text as UTF-8, with its line ends unchanged. Throws InputError.
std::string read_contest_file(const fs::path& path);
Yaml load_contest_file(const fs::path& path);

}  // namespace grader::contest
