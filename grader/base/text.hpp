// This file splits, joins and compares text, byte by byte.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace grader {

using Words = std::vector<std::string>;

/// A span is a part of some text, measured in bytes.
struct TextSpan {
    std::size_t start = 0;
    std::size_t length = 0;
};

/// Returns whether `c` is one of the six white-space characters of the problem package format.
constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

constexpr bool is_ascii_letter(char c) {
    return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z';
}

/// Returns whether `c` is an ASCII letter, a digit, or one of `others`.
constexpr bool is_name_character(char c, std::string_view others = "_") {
    return is_ascii_letter(c) || is_digit(c) || others.find(c) != std::string_view::npos;
}

std::string ascii_lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
/// Returns the lines without their line ends. A final line end does not start a new line.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Orders "test2" before "test10".
bool natural_less(std::string_view left, std::string_view right);

/// Returns the word in `known` that `typed` is probably a misspelling of, or an empty string if there is
/// none.
std::string near_match(std::string_view typed, std::span<const std::string> known);
/// Returns "did you mean ...?" with the nearest word in `known`. If no word is near, the result lists them
/// all.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

/// Returns a text like "1 test" or "3 tests".
std::string count_of(std::size_t count, std::string_view noun);

/// Quotes and joins the words into a command that can be pasted into a shell.
std::string shell_command(std::span<const std::string> words);

}  // namespace grader
