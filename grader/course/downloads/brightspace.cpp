#include "course/downloads/brightspace.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"

namespace grader::course {
namespace {

/// Puts the colon back into a time such as "Oct 5, 2026 1159 PM" or "5 October 2026 23_59". Returns an empty
/// string unless the field has a date and a time.
std::string brightspace_time(const std::string& field) {
    std::vector<std::string> words = split_words(replace_all(field, "\u202F", " "));
    if (words.size() < 2) return "";
    const std::size_t place = words.size() - (is_digit(words.back().front()) ? 1 : 2);
    std::string& clock = words[place];
    std::erase_if(clock, [](char c) { return c == '_' || c == ':' || c == '.'; });
    const bool has_year = contains(join(std::span(words).first(place), " "), "20");
    if (!has_year || clock.size() < 3 || clock.size() > 4 || !std::ranges::all_of(clock, is_digit)) return "";
    clock.insert(clock.size() - 2, ":");
    return join(words, " ");
}

}  // namespace

bool starts_like_brightspace(std::string_view name) {
    const std::size_t end = name.find(" - ");
    const std::vector<std::string> numbers = split(name.substr(0, end), '-');
    return end != std::string_view::npos && numbers.size() == 2 && platform_number(numbers[0]) &&
           platform_number(numbers[1]);
}

std::optional<PlatformName> read_brightspace_name(std::string_view name) {
    constexpr std::string_view gap = " - ";
    if (!starts_like_brightspace(name)) return std::nullopt;
    const std::size_t start = name.find(gap) + gap.size();
    // A group's name may come before the student's name, so each later field is tried as the date.
    for (std::size_t end = name.find(gap, start); end != std::string_view::npos;) {
        const std::size_t next = name.find(gap, end + gap.size());
        const std::string time = brightspace_time(std::string(name.substr(0, next).substr(end + gap.size())));
        const Claim claim{std::string(name.substr(0, name.find('-'))),
                          std::string(name.substr(start, end - start)), Platform::brightspace};
        const std::string file(next == std::string_view::npos ? "" : name.substr(next + gap.size()));
        if (std::optional<PlatformName> read =
                time.empty() ? std::nullopt : with_attempt_time({claim, file}, time))
            return read;
        end = next;
    }
    return std::nullopt;
}

}  // namespace grader::course
