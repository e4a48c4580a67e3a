#pragma once

#include <optional>
#include <string>

#include "base/bundle.hpp"

namespace grader::runner {

/// Returns why these files cannot be written to a folder, or nothing if they can. An archive or a Java class
/// can bring a name that is too long or that clashes. The sandbox would fail on such a name, and a submission
/// must not cause a judge error.
std::optional<std::string> fault_in_file_names(const Files& files);

}  // namespace grader::runner
