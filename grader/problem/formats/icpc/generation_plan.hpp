// This file reads generators/generators.yaml, which says in BAPCtools' format how each test is made.
#pragma once

#include "problem/package/plan.hpp"

namespace grader::problem {

/// Returns an empty plan if the package has no generators.yaml.
GenerationPlan read_generation_plan(const fs::path& root, const Constants& constants,
                                    Diagnostics& diagnostics);

}  // namespace grader::problem
