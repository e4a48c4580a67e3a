#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace grader {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = diagonal + (ascii_lower(c) == ascii_lower(to[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Takes the leading digits off `text`, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
    std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    while (digits.starts_with('0')) digits.remove_prefix(1);
    return digits;
}

}  // namespace

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = ascii_lower(c);
    return lower;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (true) {
        const std::size_t end = text.find(separator);
        parts.emplace_back(text.substr(0, end));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

std::vector<std::string> split_words(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.emplace_back(text.begin(), std::ranges::find_if(text, is_space));
    }
    return words;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
    }
    return lines;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) joined += separator;
        joined += part;
    }
    return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

bool natural_less(std::string_view left, std::string_view right) {
    const bool less_by_bytes = left < right;
    while (!left.empty() && !right.empty()) {
        if (is_digit(left[0]) && is_digit(right[0])) {
            const std::string_view a = take_number(left);
            const std::string_view b = take_number(right);
            if (a != b) return std::pair(a.size(), a) < std::pair(b.size(), b);
        } else if (left[0] != right[0]) {
            return left.substr(0, 1) < right.substr(0, 1);
        } else {
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? less_by_bytes : left.empty();
}

std::string near_match(std::string_view typed, std::span<const std::string> known) {
    const auto distance = [&](const std::string& name) { return edit_distance(typed.substr(0, 100), name); };
    const auto closest = std::ranges::min_element(known, {}, distance);
    const bool is_near = closest != known.end() &&
                         distance(*closest) <= std::clamp<std::size_t>((closest->size() + 1) / 3, 1, 3);
    return is_near ? *closest : "";
}

std::string suggestion(std::string_view typed, std::span<const std::string> known) {
    const std::string match = near_match(typed, known);
    return match.empty() ? "use one of: " + join(known, ", ") : fmt::format("did you mean \"{}\"?", match);
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shell_command(std::span<const std::string> words) {
    std::vector<std::string> quoted;
    for (const std::string& word : words) {
        const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
            return is_name_character(c, "_-+=/.,:@");
        });
        quoted.push_back(plain ? word : "'" + replace_all(word, "'", "'\\''") + "'");
    }
    return join(quoted, " ");
}

}  // namespace grader
