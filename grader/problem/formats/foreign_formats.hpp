// Recognising the formats that grader does not read, so that none is taken for a plain folder.
#pragma once

#include <set>
#include <string>

#include "base/base.hpp"
#include "base/files.hpp"

namespace grader::problem {

/// Throws InputError, with the format's name, if the folder is another judge's or a test framework's. `files`
/// are all those beneath it.
void refuse_foreign_format(const fs::path& root, const std::set<std::string>& files);

/// Enough of a source or a settings file to tell what it is. Empty if it cannot be read.
std::string start_of_text(const fs::path& path);

}  // namespace grader::problem
