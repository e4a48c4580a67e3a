// Adding an input that was found to its package.
#pragma once

#include <string>

#include "authoring/stress/oracle.hpp"

namespace grader::authoring {

/// Throws InputError for a package that no test can be added to. To be asked before the search, not after it.
void check_can_save(const problem::Package& package);

/// Adds the case beside the test that it is like, under a name that starts with `prefix`, and returns where
/// its input went. A generators.yaml gets an entry, and stays as it was otherwise. Throws InputError.
fs::path save_case(const problem::Package& package, const Case& trial, const std::string& prefix);

}  // namespace grader::authoring
