#pragma once

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Finds an ICPC package's validators, custom grader and included files, under the folder names of any
/// version of the format.
void read_programs(Package& package, const Metadata& metadata, Diagnostics& diagnostics);

/// Reports a custom grader or a static validator that no group uses, and programs that are never run, such as
/// visualizers. The tests must have been read.
void report_idle_programs(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
