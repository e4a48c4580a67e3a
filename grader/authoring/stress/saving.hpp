// This file adds an input that was found to its package.
#pragma once

#include <string>

#include "authoring/stress/oracle.hpp"

namespace grader::authoring {

/// Throws InputError if no test can be added to the package. Call this before the search, so that no time is
/// wasted.
void check_can_save(const problem::Package& package);

/// Adds the case in the folder of the test whose settings the case uses, under a name that starts with
/// `prefix`. Returns the path of its input. A generators.yaml gets one more entry, and otherwise stays as it
/// was. Throws InputError.
fs::path save_case(const problem::Package& package, const Case& trial, const std::string& prefix);

}  // namespace grader::authoring
