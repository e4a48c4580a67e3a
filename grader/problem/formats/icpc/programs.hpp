#pragma once

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Finds an ICPC package's validators, grader and included files, under the folder names of any version.
void read_programs(Package& package, const Metadata& metadata, Diagnostics& diagnostics);

/// Reports a grader or a static validator that no group uses, and the programs that grader never runs. The
/// tests must have been read.
void report_idle_programs(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
