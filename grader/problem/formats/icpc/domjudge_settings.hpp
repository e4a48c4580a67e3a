#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Reads .timelimit and domjudge-problem.ini, where there are any. A time limit that differs from one that
/// the package has given already is an error, since judges disagree on which of them counts.
void read_domjudge_settings(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
