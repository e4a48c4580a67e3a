// This file finds the names by which a hand-in in C or C++ would switch a framework's assertions off.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "problem/exercise.hpp"

namespace grader::judge {

/// Returns the first macro that the source defines or undefines although the tests rely on it.
std::optional<std::string> reserved_macro_in(std::string_view source, const problem::Exercise& exercise);

/// Returns the first name in the source by which the framework ends a test early, or records its failures.
std::optional<std::string> reserved_name_in(std::string_view source, const problem::Exercise& exercise);

}  // namespace grader::judge
