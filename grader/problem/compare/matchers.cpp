#include "problem/compare/matchers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/display.hpp"
#include "base/pattern.hpp"
#include "base/rational.hpp"
#include "base/unicode.hpp"

namespace grader::problem {
namespace {

constexpr std::size_t shown_output_lines = 12;

Mismatch with_output(std::string message, std::string_view output) {
    return {std::move(message), std::nullopt, last_lines(output, shown_output_lines)};
}

std::vector<std::string_view> lines_to_compare(std::string_view text, bool is_exact) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        while (!is_exact && !line.empty() && is_space(line.back())) line.remove_suffix(1);
        lines.push_back(line);
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

std::optional<Mismatch> first_different_line(std::string_view expected, std::string_view output,
                                             bool is_exact) {
    const std::vector<std::string_view> wanted = lines_to_compare(expected, is_exact);
    const std::vector<std::string_view> found = lines_to_compare(output, is_exact);
    const auto [one, other] = std::ranges::mismatch(wanted, found);
    if (one == wanted.end() && other == found.end()) return std::nullopt;
    const auto line = static_cast<std::size_t>(one - wanted.begin());
    const auto quoted = [&](const std::vector<std::string_view>& lines) {
        return line < lines.size() ? in_quotes(lines[line]) : "nothing more";
    };
    const auto nearby = [&](const std::vector<std::string_view>& lines, std::string_view text) {
        const std::size_t first = line - std::min(line, shown_output_lines / 2);
        if (first >= lines.size()) return std::string();
        return first_lines(text.substr(static_cast<std::size_t>(lines[first].data() - text.data())),
                           shown_output_lines);
    };
    return Mismatch{
        fmt::format("differs in line {}: expected {}, got {}", line + 1, quoted(wanted), quoted(found)),
        nearby(wanted, expected), nearby(found, output)};
}

std::string comparable_words(std::string_view text) {
    return folded(join(split_words(valid_utf8(text)), " "));
}

/// Returns whether a word or a number goes on across `position`. So "4" is not found in "41", "4.5" or "-4".
bool is_inside_a_word(std::string_view text, std::size_t position) {
    const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
    const char before = at(position - 1);
    const char after = at(position);
    if (is_ascii_letter(before) && is_ascii_letter(after)) return true;
    if (is_digit(before)) return is_digit(after) || (after == '.' && is_digit(at(position + 1)));
    const bool follows_a_digit = is_digit(at(position - 2));
    return is_digit(after) && ((before == '.' && follows_a_digit) || (before == '-' && !follows_a_digit));
}

/// Returns the position just after the first occurrence of `words` from `start` on.
std::optional<std::size_t> end_of_words(std::string_view text, std::string_view words,
                                        std::size_t start = 0) {
    for (std::size_t at = text.find(words, start); at != std::string_view::npos;
         at = text.find(words, at + 1)) {
        if (!is_inside_a_word(text, at) && !is_inside_a_word(text, at + words.size()))
            return at + words.size();
    }
    return std::nullopt;
}

std::optional<Mismatch> first_lacking_line(const Words& lines, std::string_view output) {
    const std::string text = comparable_words(output);
    std::size_t position = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (const std::optional<std::size_t> end =
                end_of_words(text, comparable_words(lines[index]), position)) {
            position = *end;
            continue;
        }
        const std::string after = index > 0 ? " after " + in_quotes(lines[index - 1]) : "";
        return with_output("does not contain " + in_quotes(lines[index]) + after, output);
    }
    return std::nullopt;
}

/// Returns the last decimal number in the text, with its sign and exponent, or an empty text.
std::string_view last_number_in(std::string_view text) {
    std::string_view last;
    const auto at = [&](std::size_t index) { return index < text.size() ? text[index] : ' '; };
    const auto after_digits = [&](std::size_t index) {
        while (is_digit(at(index))) ++index;
        return index;
    };
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (!is_digit(text[start])) continue;
        std::size_t end = after_digits(start);
        if (at(start - 1) == '.' && !is_name_character(at(start - 2), ".")) {
            --start;
        } else if (at(end) == '.' && is_digit(at(end + 1))) {
            end = after_digits(end + 1);
        }
        const std::size_t exponent = end + (at(end + 1) == '-' || at(end + 1) == '+' ? 2 : 1);
        if (ascii_lower(at(end)) == 'e' && is_digit(at(exponent))) end = after_digits(exponent);
        if (at(start - 1) == '-' && !is_name_character(at(start - 2), "-")) --start;
        last = text.substr(start, end - start);
        start = end;
    }
    return last;
}

std::optional<Mismatch> wrong_last_number(const std::string& expected, const std::string& tolerance,
                                          std::string_view output) {
    const std::string_view found = last_number_in(output);
    if (found.empty()) return with_output("has no number, where " + expected + " was expected", output);
    const std::optional<Rational> value = Rational::parse(found);
    if (value && (*value - Rational::parse(expected).value_or(0)).abs() <= Rational::parse(tolerance))
        return std::nullopt;
    return with_output(
        fmt::format("has {} as its last number, where {} was expected", abridged(found, 40), expected),
        output);
}

std::optional<Mismatch> unmatched_regex(const std::string& pattern, std::string_view output) {
    try {
        if (matches_somewhere(pattern, output)) return std::nullopt;
        return with_output("does not match the regular expression " + in_quotes(pattern), output);
    } catch (const std::invalid_argument&) {
        return with_output("is too long to be searched for " + in_quotes(pattern), output);
    }
}

}  // namespace

std::optional<Mismatch> mismatch_of(const Matcher& matcher, std::string_view output) {
    const std::string& text = matcher.texts.at(0);
    switch (matcher.kind) {
        case MatcherKind::text: return first_different_line(text, output, /*is_exact=*/false);
        case MatcherKind::exact: return first_different_line(text, output, /*is_exact=*/true);
        case MatcherKind::contains:
        case MatcherKind::lines: return first_lacking_line(matcher.texts, output);
        case MatcherKind::regex: return unmatched_regex(text, output);
        case MatcherKind::last_number: return wrong_last_number(text, matcher.texts.at(1), output);
        case MatcherKind::lacks: break;
    }
    if (!end_of_words(comparable_words(output), comparable_words(text))) return std::nullopt;
    return with_output("contains " + in_quotes(text) + ", which it must not", output);
}

}  // namespace grader::problem
