// What all formats do alike with their test files.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Gives each test without an answer, or a solution to make one, an accepted submission to make it with.
/// Reports those for which there is none. A `named` solution takes the place of all others.
void choose_solutions(Package& package, const fs::path& named, Diagnostics& diagnostics);

}  // namespace grader::problem
