#pragma once

#include "base/units.hpp"

namespace grader::runner {

/// ToolLimits says how much a program may use. The defaults are those of a checker, compiler or generator.
struct ToolLimits {
    Duration time = std::chrono::seconds(60);
    Bytes memory = 2 * GiB;
    Bytes output = 8 * MiB;
};

}  // namespace grader::runner
