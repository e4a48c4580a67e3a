#include "contest/rules/contest.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "contest/rules/records.hpp"

namespace grader::contest {

std::string_view to_string(Role role) {
    constexpr std::array<std::string_view, 5> names = {"guest", "team", "staff", "judge", "admin"};
    return names.at(static_cast<std::size_t>(role));
}

bool is_contest_id(std::string_view text) {
    constexpr std::size_t longest = 36;
    const auto is_allowed = [](char c) { return is_name_character(c, "_.-"); };
    return !text.empty() && text.size() <= longest && std::ranges::all_of(text, is_allowed) &&
           !text.starts_with('-') && !text.starts_with('.') && !text.ends_with('.');
}

std::string default_label(std::size_t index) {
    return (index < 26 ? "" : default_label(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

Id parse_id(std::string_view text) {
    Id number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && number > 0 ? number : 0;
}

}  // namespace grader::contest
