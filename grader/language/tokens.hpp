#pragma once

#include <string_view>
#include <vector>

namespace grader {

/// The words and punctuation marks of C, C++ or Java source, as views into it. Comments and string and
/// character literals are left out.
std::vector<std::string_view> code_tokens(std::string_view source);

}  // namespace grader
