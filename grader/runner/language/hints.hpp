#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bundle.hpp"

namespace grader::runner {

/// Returns the likely causes of a compile error that a beginner could not work out from the compiler's
/// message.
std::vector<std::string> compile_hints(const Files& sources, std::string_view compiler_output,
                                       bool problem_adds_main = false);

}  // namespace grader::runner
