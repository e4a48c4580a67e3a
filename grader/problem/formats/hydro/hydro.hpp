// This file loads a problem of Hydro: either its export, which has the data in testdata/, or that data folder
// alone.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

bool is_hydro_problem(const fs::path& root);
void load_hydro_problem(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
