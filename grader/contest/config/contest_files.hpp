// Finding and parsing the files of a contest's folder, each of which may be YAML or JSON.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/yaml.hpp"

namespace grader::contest {

/// The first of NAME.yaml, NAME.yml and NAME.json. It warns of the others.
std::optional<fs::path> find_contest_file(const fs::path& folder, const std::string& name,
                                          Diagnostics& diagnostics);

/// As UTF-8, with its line ends as they are. Throws InputError.
std::string read_contest_file(const fs::path& path);
Yaml parse_contest_file(std::string_view text, const fs::path& path);
Yaml load_contest_file(const fs::path& path);

}  // namespace grader::contest
