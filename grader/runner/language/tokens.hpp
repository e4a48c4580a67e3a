// This file splits source code into tokens, well enough to find names and keywords in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader::runner {

enum class CommentStyle { c, python };

/// Returns whether a name or a number may hold this byte.
bool is_word_byte(char c);
/// Returns the length of the name, keyword or number at the start of `text`, or 0 if there is none.
std::size_t word_length(std::string_view text);
/// Returns the length of the literal that starts `text`. Only a literal in triple quotes may span lines.
std::size_t literal_length(std::string_view text);

/// Returns the mark that starts a comment of one line in this source file.
std::string_view line_comment_mark(std::string_view file_name);
/// Returns the source without its comments. Literals stay.
std::string without_comments(std::string_view source, CommentStyle comments);

/// Returns the words and punctuation marks of C, C++, Java or Python source, as views into `source`.
/// Comments, strings and character literals are left out.
std::vector<std::string_view> code_tokens(std::string_view source, CommentStyle comments = CommentStyle::c);

}  // namespace grader::runner
