#pragma once

#include <string_view>
#include <vector>

namespace grader::runner {

enum class CommentStyle { c, python };

/// Whether a name or a number may hold this byte.
bool is_word_byte(char c);
/// The length of the name, keyword or number at the start of `text`; 0 if none stands there.
std::size_t word_length(std::string_view text);
/// The length of the literal that the first byte of `text` opens. Only a text block may span lines.
std::size_t literal_length(std::string_view text);

/// The words and punctuation marks of C, C++, Java or Python source, as views into it. Comments and string
/// and character literals are left out.
std::vector<std::string_view> code_tokens(std::string_view source, CommentStyle comments = CommentStyle::c);

}  // namespace grader::runner
