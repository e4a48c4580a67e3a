#pragma once

#include "package/package.hpp"

namespace grader {

/// Finds an ICPC package's example submissions, input validators and output validator.
void read_programs(Package& package, Diagnostics& diagnostics);

}  // namespace grader
