#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads a Polygon package from its problem.xml. Programs are built from their sources, and what a standard
/// package leaves out is planned for its generators and its main solution.
void read_polygon_package(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
