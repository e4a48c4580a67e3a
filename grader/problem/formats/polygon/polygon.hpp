// This file loads a Polygon package from its problem.xml. Programs are built from their sources. The tests
// and answers that a standard package leaves out are added to the generation plan, to be made by the
// package's generators and its main solution.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

bool is_polygon_package(const fs::path& root);

void load_polygon_package(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
