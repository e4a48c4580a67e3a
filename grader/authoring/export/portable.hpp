// This file rewrites a problem's tests and checking so that they mean the same to another judge.
#pragma once

#include "authoring/export/export.hpp"

namespace grader::authoring {

/// Returns the problem without grader's own comparison flags, and with the arguments that the wrappers of its
/// programs need. What cannot be kept is added to the result's losses.
problem::Problem portable_problem(const problem::Package& package, problem::Problem problem, Export& result);

}  // namespace grader::authoring
