// This file compiles the tests of an exercise in C or C++, as seldom as the hand-ins allow.
#pragma once

#include "judge/exercise/builder.hpp"

namespace grader::judge {

/// Returns the object files of the tests among `files`, and for Unity the source that lists them. Throws
/// BuildFailure.
Files compile_native_tests(const Builder& builder, Files files);

}  // namespace grader::judge
