#pragma once

#include "runner/language/compile.hpp"

namespace grader::runner {

/// Runs the program's `build` script, if it has one. The file called `run` is then the program.
Build build_with_scripts(const Submission& program, const ToolLimits& limits, Executor& executor,
                         const std::stop_token& stop);

}  // namespace grader::runner
