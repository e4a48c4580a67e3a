// This file makes untrusted bytes safe to show.
#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Returns valid UTF-8, in which each invalid byte has become \xNN.
std::string valid_utf8(std::string_view bytes);
/// Works like valid_utf8, and also escapes control characters and bidirectional overrides, except newline and
/// tab.
std::string printable(std::string_view bytes);
/// Works like printable, and also escapes newline and tab.
std::string printable_line(std::string_view bytes);
/// Counts the columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// Returns at most `limit` bytes from the start, cut between characters. If the text was shortened, "..." is
/// added.
std::string abridged(std::string_view text, std::size_t limit);
/// Returns the text printable, abridged and in double quotes. Invisible characters are escaped.
std::string in_quotes(std::string_view bytes);
/// These two functions return the first or last `count` lines, and abridge each line.
std::string first_lines(std::string_view text, std::size_t count);
std::string last_lines(std::string_view text, std::size_t count);

}  // namespace grader
