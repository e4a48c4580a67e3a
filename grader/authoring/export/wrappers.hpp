// This file wraps the programs that speak another judge's protocol in scripts that speak the ICPC formats'
// protocols.
#pragma once

#include <string>

#include "authoring/export/export.hpp"

namespace grader::authoring {

/// Adds the output validator for a problem whose checker, interactor or manager speaks another protocol.
void add_wrapped_judges(const problem::Problem& problem, const std::string& folder, Export& result);

/// Adds an input validator that accepts by exiting with 0. If `takes_calls` is set, each argument of the
/// wrapper is the command line of one run.
void add_wrapped_validator(const runner::Submission& validator, const std::string& folder, bool takes_calls,
                           Export& result);

/// Returns the output validator that compares as the flag by_lines does.
runner::Submission line_comparer();

/// Returns whether the manager reads from its first FIFO. In older tasks it writes to that one.
bool reads_first_fifo(const runner::Submission& manager);

}  // namespace grader::authoring
