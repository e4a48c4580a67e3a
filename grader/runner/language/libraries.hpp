#pragma once

#include <filesystem>
#include <vector>

#include "base/digest.hpp"

namespace grader::runner {

/// Returns a digest that changes when a library is installed at one of these paths, or removed from it. No
/// file is read. In a large folder, only the upper levels are examined, since installing a library changes
/// those.
Digest stamp_of_libraries(const std::vector<std::filesystem::path>& paths);

}  // namespace grader::runner
