// This file says how a source's bytes are given to its compiler, and when their encoding may be why a program
// fails.
#pragma once

#include <string>
#include <string_view>

#include "runner/language/recipe.hpp"
#include "runner/language/submission.hpp"

namespace grader::runner {

/// Converts Unicode to UTF-8. A legacy encoding is converted too, by a guess, if the recipe has
/// `utf8_sources`. Any other compiler takes the bytes as they are.
std::string text_for_compiler(std::string_view source, const Recipe& recipe);

/// Returns a sentence that names a source of the program and its assumed encoding, if that source is in a
/// legacy encoding and has non-ASCII text outside its comments. Otherwise the result is empty.
std::string doubt_about_encoding(const Submission& submission, const Recipe& recipe);

}  // namespace grader::runner
