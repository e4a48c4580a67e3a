// This file lists the tests and subtasks of a TPS task. They come from tests/mapping, as a published task has
// it, or else from gen/data.
#pragma once

#include "problem/formats/olympiad/subtasks.hpp"

namespace grader::problem {

/// Also adds the input validators to the package.
Task read_tps_tests(Package& package);

}  // namespace grader::problem
