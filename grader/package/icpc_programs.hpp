#pragma once

#include "package/metadata.hpp"

namespace grader {

/// Finds an ICPC package's validators, grader and included files, under their names of any version.
void read_programs(Package& package, const Metadata& metadata, Diagnostics& diagnostics);

}  // namespace grader
