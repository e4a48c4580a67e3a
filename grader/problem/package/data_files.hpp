// This file decides, for packages of every format, which solution makes the missing answers.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Gives an accepted submission to each test whose plan has no way to make the answer, and reports the tests
/// that are left without an answer. A `named` solution takes the place of all others.
void choose_solutions(Package& package, const fs::path& named, Diagnostics& diagnostics);

}  // namespace grader::problem
