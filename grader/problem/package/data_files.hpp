// This file decides, for packages of every format, which solution makes the missing answers.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Assigns an accepted submission to make the answer of each test that has no other way to get one, and
/// reports an error for the tests that are left without. If `named` is not empty, that solution is used in
/// place of all others.
void choose_solutions(Package& package, const fs::path& named, Diagnostics& diagnostics);

}  // namespace grader::problem
