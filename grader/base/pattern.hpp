// This file matches regular expressions, through ICU.
#pragma once

#include <string_view>

namespace grader {

/// Returns whether the regular expression matches anywhere in `text`. ^ and $ match at each line, and a dot
/// matches a newline too. Throws std::invalid_argument, with the reason, if the pattern is malformed or takes
/// more than a few seconds to match.
bool matches_somewhere(std::string_view pattern, std::string_view text);

}  // namespace grader
