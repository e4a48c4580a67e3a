// Taking text apart and putting it together.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace grader {

using Words = std::vector<std::string>;

/// A part of some text, in bytes.
struct TextSpan {
    std::size_t start = 0;
    std::size_t length = 0;
};

/// The six white-space characters of the package format.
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

/// An ASCII letter, a digit, or one of `others`.
constexpr bool is_name_character(char c, std::string_view others = "_") {
    return is_ascii_letter(c) || is_digit(c) || others.find(c) != std::string_view::npos;
}

std::string ascii_lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::vector<std::string> split_words(std::string_view text);
/// Without their line ends; a final line end starts no new line.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Orders "test2" before "test10".
bool natural_less(std::string_view left, std::string_view right);

/// The one of `known` that `typed` is probably a slip for; empty if there is none.
std::string near_match(std::string_view typed, std::span<const std::string> known);
/// "did you mean ...?" for the closest of `known`, or else the list of them.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

/// "1 test", "3 tests".
std::string count_of(std::size_t count, std::string_view noun);

/// The words as a shell command that can be pasted.
std::string shell_command(std::span<const std::string> words);

}  // namespace grader
