#include "contest/actions/typed_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/timestamp.hpp"
#include "base/unicode.hpp"

namespace grader::contest {

std::string checked_text(std::string_view typed, const std::string& what, std::size_t longest) {
    std::string text = valid_utf8(replace_all(trim(typed), "\r\n", "\n"));
    if (text.empty()) throw RuleViolation(what + " is empty.");
    const auto characters =
        static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
    if (characters > longest)
        throw RuleViolation(
            fmt::format("{} has {} characters. Shorten it to {}.", what, characters, longest));
    return text;
}

std::string checked_name(std::string_view typed, const std::string& what) {
    const std::string name = checked_text(typed, what, longest_name);
    if (printable_line(name) != name)
        throw RuleViolation(what + " has a line break or a control character. Remove it.");
    if (has_invisible_parts(name))
        throw RuleViolation(
            what + " has an invisible character, or two spaces in a row. Type it again without them.");
    return composed(name);
}

Timestamp typed_time(const std::string& zone, std::string_view text) {
    try {
        return parse_timestamp(trim(text), zone);
    } catch (const std::invalid_argument& error) {
        throw RuleViolation(fmt::format("The server {}.", error.what()));
    }
}

Timestamp typed_time_after(const std::string& zone, std::string_view text, Timestamp earliest) {
    static const std::regex time_of_day(R"(\d\d?(:\d\d| ?[ap]m).*)", std::regex::icase);
    const std::string typed(trim(text));
    if (typed.size() > longest_name || !std::regex_match(typed, time_of_day)) return typed_time(zone, typed);
    // A time up to three hours before `earliest` is probably a mistake. Such a time is not moved to the next
    // day, so that the caller refuses it.
    const Timestamp from = std::chrono::floor<std::chrono::seconds>(earliest) - std::chrono::hours(3);
    for (auto day = std::chrono::days(-1);; ++day) {
        const std::string date = split_words(format_timestamp(from + day, zone)).front();
        if (const Timestamp moment = typed_time(zone, date + " " + typed); moment >= from) return moment;
    }
}

}  // namespace grader::contest
