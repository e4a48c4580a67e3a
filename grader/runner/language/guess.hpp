#pragma once

#include <optional>

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// Guesses the language of source text that has no file name. Returns one of `codes`, or nothing if the guess
/// is unclear.
std::optional<std::string> guess_language(std::string_view source, const Words& codes);

}  // namespace grader::runner
