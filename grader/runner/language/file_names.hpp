#pragma once

#include <optional>
#include <string>

#include "base/bundle.hpp"

namespace grader::runner {

/// Why no folder can hold files of these names, which an archive or a class's name can bring about. The
/// sandbox would fail on them, and a submission must not cause a judge error.
std::optional<std::string> fault_in_file_names(const Files& files);

}  // namespace grader::runner
