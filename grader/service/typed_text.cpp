#include "service/typed_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/instant.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace grader {

std::string checked_text(std::string_view typed, const std::string& what, std::size_t longest) {
    std::string text = valid_utf8(replace_all(trim(typed), "\r\n", "\n"));
    if (text.empty()) throw Refusal(what + " is empty.");
    const auto characters =
        static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
    if (characters > longest)
        throw Refusal(fmt::format("{} has {} characters. Shorten it to {}.", what, characters, longest));
    return text;
}

std::string checked_name(std::string_view typed, const std::string& what) {
    const std::string name = checked_text(typed, what, longest_name);
    if (printable_line(name) != name)
        throw Refusal(what + " has a line break or a control character. Remove it.");
    return composed(name);
}

Moment typed_moment(const std::string& zone, std::string_view text) {
    try {
        return parse_instant(trim(text), zone);
    } catch (const std::invalid_argument& error) {
        throw Refusal(fmt::format("The time {} cannot be read: {}.", in_quotes(text), error.what()));
    }
}

}  // namespace grader
