#pragma once

#include "base/base.hpp"
#include "base/files.hpp"
#include "model/problem.hpp"

namespace grader {

/// Reads problem.yaml, if there is one, into the problem's type and limits.
void read_metadata(const fs::path& root, Problem& problem, Diagnostics& diagnostics);

}  // namespace grader
