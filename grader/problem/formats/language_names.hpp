#pragma once

#include <string>

namespace grader::problem {

/// Returns the code of a language whose English name is given in lower case, such as "it" for "italian", or
/// "" if there is no such language.
std::string code_of_language(const std::string& name);

}  // namespace grader::problem
