// This file reads the subtasks of a Hydro problem, with their limits, points and dependencies.
#pragma once

#include "base/yaml.hpp"
#include "problem/package/package.hpp"

namespace grader::problem {

/// Adds the tests and groups to the package, whose task type and checker must have been read. If the settings
/// list no tests, they are found by their file names.
void read_hydro_subtasks(const Yaml& config, Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
