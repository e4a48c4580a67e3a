// Making anyone's bytes safe to show.
#pragma once

#include <string>
#include <string_view>

namespace grader {

/// Valid UTF-8: each stray byte becomes \xNN.
std::string valid_utf8(std::string_view bytes);
/// Like valid_utf8, and also spells out whatever could steer a terminal, except newline and tab.
std::string printable(std::string_view bytes);
/// Like printable, on one line.
std::string printable_line(std::string_view bytes);
/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);

/// At most `limit` bytes from the start, cut between characters and marked with "..." if shortened.
std::string abridged(std::string_view text, std::size_t limit);
/// Printable, abridged and in double quotes; invisible characters are spelled out.
std::string in_quotes(std::string_view bytes);
/// The first or last `count` lines, each abridged.
std::string first_lines(std::string_view text, std::size_t count);
std::string last_lines(std::string_view text, std::size_t count);

}  // namespace grader
