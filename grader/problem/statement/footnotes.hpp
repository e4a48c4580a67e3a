// This file reads Markdown's footnotes, which md4c does not know.
#pragma once

#include <map>
#include <string>

namespace grader::problem {

/// Maps a footnote's mark, such as "[^1]", to its Markdown.
using Footnotes = std::map<std::string, std::string>;

/// Removes the footnotes' definitions from `markdown`, and returns them.
Footnotes extract_footnotes(std::string& markdown);

}  // namespace grader::problem
