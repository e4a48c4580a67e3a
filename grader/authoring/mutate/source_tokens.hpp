#pragma once

#include <string_view>
#include <vector>

namespace grader::authoring {

/// Splits a source as code_tokens() does, except that an operator of several characters is one token. The
/// angle brackets of templates, and preprocessor directives other than #define, are left out.
std::vector<std::string_view> operator_tokens(std::string_view source, bool is_python);

/// Returns whether the token is a name, a keyword or a number.
bool is_word_token(std::string_view token);

}  // namespace grader::authoring
