#pragma once

#include "base/units.hpp"

namespace grader::runner {

/// What a checker, compiler or generator may use.
struct ToolLimits {
    Duration time = std::chrono::seconds(60);
    Bytes memory = 2 * GiB;
    Bytes output = 8 * MiB;
};

}  // namespace grader::runner
