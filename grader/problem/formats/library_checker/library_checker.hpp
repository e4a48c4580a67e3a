// This file loads a problem of Library Checker from its info.toml.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

bool is_library_checker_problem(const fs::path& root);
void load_library_checker_problem(Package& package, const Answers& answers, Diagnostics& diagnostics);

}  // namespace grader::problem
