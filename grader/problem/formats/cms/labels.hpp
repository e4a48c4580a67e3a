// This file reads task-maker's labels, such as "@check-accepted: small medium", from a solution's comments.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Sets the example's expectation. An official solution without labels must earn every point.
void read_check_labels(Package& package, Example& example);

}  // namespace grader::problem
