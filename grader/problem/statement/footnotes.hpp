// Markdown's footnotes, which md4c does not know.
#pragma once

#include <map>
#include <string>

namespace grader::problem {

/// Each one's Markdown, by its mark, such as "[^1]".
using Footnotes = std::map<std::string, std::string>;

/// Takes the definitions out of `markdown`.
Footnotes extract_footnotes(std::string& markdown);

}  // namespace grader::problem
