// This file implements the flag by_lines, with which line breaks matter as they do in CMS and Hydro.
#pragma once

#include <string>
#include <string_view>

namespace grader::problem {

inline constexpr const char* by_lines_flag = "by_lines";

/// Says how two lines are compared. With `words`, any white space may stand between the words of a line. With
/// `trimmed`, only white space at the end of a line is ignored. Both ignore empty lines at the end. `exact`
/// ignores only the kind of line end, and a missing last one.
enum class LineRule { none, words, trimmed, exact };

/// Throws InputError, which names `origin`, for an unknown word.
LineRule line_rule_called(const std::string& word, const std::string& origin);

/// Returns the part of the white space between two tokens that counts under the rule. `is_first` and
/// `is_last` say whether the white space starts or ends the text.
std::string significant_space(std::string_view space, LineRule rule, bool is_first, bool is_last);

}  // namespace grader::problem
