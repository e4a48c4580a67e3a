#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads .timelimit and domjudge-problem.ini, if they exist. A time limit that differs from one that was
/// already read from the package is an error, because judges disagree on which of them counts.
void read_domjudge_settings(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
