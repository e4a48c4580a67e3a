// This file loads the ICPC problem package format: the legacy version, 2025-09 and its drafts, with the
// additions of DOMjudge and BAPCtools.
#pragma once

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

bool is_icpc_package(const fs::path& root);

void load_icpc_package(Package& package, const Answers& answers, Diagnostics& diagnostics);

/// Reads problem.yaml and the programs, and sets the fields of `package.conventions` that follow from them. A
/// plain folder may have these files too.
Metadata read_icpc_settings_and_programs(Package& package, Diagnostics& diagnostics);

/// Reads the example submissions, and reports the programs that no test uses. The tests must have been read.
void read_icpc_examples(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
