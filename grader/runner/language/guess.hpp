#pragma once

#include <optional>

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// Returns the language among `codes` of source text that has no file name, or nothing if the signs are
/// unclear.
std::optional<std::string> guess_language(std::string_view source, const Words& codes);

}  // namespace grader::runner
