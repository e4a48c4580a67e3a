#pragma once

#include <optional>

#include "runner/language/recipe.hpp"

namespace grader::runner {

/// The language of source text that has no file name, among `codes`. Nothing unless the signs are clear.
std::optional<std::string> guess_language(std::string_view source, const Words& codes);

}  // namespace grader::runner
