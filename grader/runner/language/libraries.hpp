#pragma once

#include <filesystem>
#include <vector>

#include "base/digest.hpp"

namespace grader::runner {

/// Changes when a library is installed at one of these paths, or removed from it. It reads no file, and looks
/// only at the upper levels of a large folder, which every installation changes.
Digest stamp_of_libraries(const std::vector<std::filesystem::path>& paths);

}  // namespace grader::runner
