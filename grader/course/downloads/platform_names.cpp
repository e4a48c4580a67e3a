#include "course/downloads/platform_names.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <stdexcept>

#include "base/instant.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

/// A platform's own numbers have no leading zeros, as dates and student numbers do.
std::optional<std::uint64_t> platform_number(std::string_view text) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() && !text.starts_with('0') ? std::optional(number)
                                                                               : std::nullopt;
}

bool is_name_of_a_task(const std::string& name) {
    const std::string word = ascii_lower(name.substr(0, name.find_last_not_of("0123456789") + 1));
    return contains(" hw lab homework assignment task ex exercise problem project week pset sheet test ",
                    " " + word + " ");
}

using NameParts = std::span<const std::string>;

/// Takes the part at `at` for the user's id.
std::optional<PlatformName> canvas_assignment_reading(NameParts parts, std::size_t at) {
    if (at + 1 >= parts.size()) return std::nullopt;
    const bool is_anonymous = parts[at - 1] == "anon" && (at == 1 || (at == 2 && parts[0] == "LATE"));
    const std::optional<std::uint64_t> serial =
        at + 2 < parts.size() ? platform_number(parts[at + 1]) : std::nullopt;
    const bool is_typed_in =
        at + 2 == parts.size() && (parts.back() == "text.html" || parts.back() == "link.html");
    if (!(is_anonymous || platform_number(parts[at])) || !(serial || is_typed_in)) return std::nullopt;
    const bool is_late = is_anonymous ? at == 2 : at > 1 && ascii_lower(parts[at - 1]) == "late";
    const std::string person = is_anonymous ? "" : join(parts.first(at - (is_late ? 1 : 0)), "_");
    return PlatformName{{parts[at], person, Platform::canvas},
                        join(parts.subspan(at + (serial ? 2 : 1)), "_"),
                        serial.value_or(0),
                        is_late};
}

/// Takes the part at `at` for the question's id. Nothing separates the user's id from the name before it.
std::vector<PlatformName> canvas_quiz_readings(NameParts parts, std::size_t at) {
    if (at < 2 || at + 2 >= parts.size() || parts[at - 1] != "question" || !platform_number(parts[at]))
        return {};
    const std::optional<std::uint64_t> serial = platform_number(parts[at + 1]);
    const std::string user = join(parts.first(at - 1), "_");
    std::vector<PlatformName> readings;
    for (std::size_t start = user.find_last_not_of("0123456789") + 1; serial && start < user.size();
         ++start) {
        if (!platform_number(std::string_view(user).substr(start))) continue;
        // An empty name would stand for an anonymous hand-in. Canvas drops all letters outside ASCII here.
        readings.push_back(
            {.claim = {user.substr(start), start > 0 ? user.substr(0, start) : "_", Platform::canvas},
             .file = join(parts.subspan(at + 2), "_"),
             .serial = *serial,
             .folder = "question_" + parts[at]});
    }
    return readings;
}

/// In `shape`, "9" stands for any digit.
bool starts_with_shape(std::string_view text, std::string_view shape) {
    return std::ranges::equal(text.substr(0, shape.size()), shape,
                              [](char c, char wanted) { return wanted == '9' ? is_digit(c) : c == wanted; });
}

/// Sets the time of an attempt, unless `text` is no time.
std::optional<PlatformName> dated(PlatformName read, const std::string& text) {
    try {
        read.serial = static_cast<std::uint64_t>(parse_instant(text, "UTC").time_since_epoch().count());
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
    read.submitted = text;
    return read;
}

/// Puts the colon back into "Oct 5, 2026 1159 PM" or "5 October 2026 23_59". Empty without a date and a time.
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

std::vector<PlatformName> canvas_readings(std::string_view name) {
    const std::vector<std::string> parts = split(name, '_');
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
        if (std::vector<PlatformName> quiz = canvas_quiz_readings(parts, at); !quiz.empty()) return quiz;
        const std::optional<PlatformName> first = canvas_assignment_reading(parts, at);
        if (!first) continue;
        const bool id_is_certain = first->claim.name.empty() || first->is_late == true;
        const std::optional<PlatformName> second = canvas_assignment_reading(parts, at + 1);
        if (id_is_certain || !second) return {*first};
        // The group "Team_1" keeps its number.
        if (contains(" team group ", " " + ascii_lower(parts[at - 1]) + " ")) return {*second, *first};
        return {*first, *second};
    }
    return {};
}

std::optional<PlatformName> read_canvas_name(std::string_view name) {
    std::vector<PlatformName> readings = canvas_readings(name);
    return readings.empty() ? std::nullopt : std::optional(std::move(readings.front()));
}

std::string ascii_core(std::string_view name) {
    std::string core = ascii_lower(name);
    std::erase_if(core, [](char c) { return !is_name_character(c, ""); });
    return core;
}

bool are_canvas_names(const std::set<std::string>& names) {
    constexpr std::size_t max_files_of_a_lone_student = 12;
    std::set<std::string> people;
    std::set<std::string> users;
    std::set<std::uint64_t> serials;
    std::size_t count = 0;
    std::size_t uploads = 0;
    for (const std::string& name : names) {
        const std::optional<PlatformName> read = read_canvas_name(name);
        if (!read || is_name_of_a_task(read->claim.name)) continue;
        ++count;
        users.insert(read->claim.id);
        people.insert(read->claim.name.empty() ? read->claim.id : read->claim.name);
        uploads += read->serial > 0 ? 1U : 0U;
        if (read->serial > 0) serials.insert(read->serial);
    }
    // Each upload has its own number, and each user about one name.
    const bool are_names_users = people.size() <= 2 * users.size() && users.size() <= 2 * people.size();
    return count > 0 && 2 * count >= names.size() && 2 * serials.size() + (uploads == 0 ? 1 : 0) > uploads &&
           are_names_users && (users.size() > 1 || count <= max_files_of_a_lone_student);
}

std::optional<PlatformName> read_moodle_name(std::string_view name) {
    constexpr std::string_view marker = "_assignsubmission_";
    const std::size_t end = name.find(marker);
    if (end == std::string_view::npos || end == 0) return std::nullopt;
    const std::string owner(name.substr(0, end));
    const std::size_t gap = owner.rfind('_');
    const bool has_number = gap != std::string::npos && gap + 1 < owner.size() &&
                            owner.find_first_not_of("0123456789", gap + 1) == std::string::npos;
    // The name of the plugin that took the hand-in comes next.
    const std::size_t file = name.find('_', end + marker.size());
    return PlatformName{{has_number ? owner.substr(gap + 1) : owner,
                         has_number ? owner.substr(0, gap) : owner, Platform::moodle},
                        std::string(file == std::string_view::npos ? "" : name.substr(file + 1))};
}

std::optional<PlatformName> read_blackboard_name(std::string_view name) {
    constexpr std::string_view shape = "_9999-99-99-99-99-99";
    std::size_t at = name.find('_');
    while (at != std::string_view::npos && !starts_with_shape(name.substr(at), shape))
        at = name.find('_', at + 1);
    if (at == std::string_view::npos) return std::nullopt;
    // The word "attempt" before the time is in the course's language.
    const std::size_t word = name.substr(0, at).rfind('_');
    const std::string owner(name.substr(0, word == std::string_view::npos ? 0 : word));
    const std::string_view rest = name.substr(at + shape.size());
    if (!contains(owner, "_") || (rest != ".txt" && (rest.size() < 2 || rest.front() != '_')))
        return std::nullopt;
    std::string time(name.substr(at + 1, shape.size() - 1));
    time[10] = ' ';
    time[13] = time[16] = ':';
    return dated({{owner, "", Platform::blackboard}, std::string(rest == ".txt" ? "" : rest.substr(1))},
                 time);
}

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
    // A group's name may come before the student's.
    for (std::size_t end = name.find(gap, start); end != std::string_view::npos;) {
        const std::size_t next = name.find(gap, end + gap.size());
        const std::string time = brightspace_time(std::string(name.substr(0, next).substr(end + gap.size())));
        const Claim claim{std::string(name.substr(0, name.find('-'))),
                          std::string(name.substr(start, end - start)), Platform::brightspace};
        const std::string file(next == std::string_view::npos ? "" : name.substr(next + gap.size()));
        if (std::optional<PlatformName> read = time.empty() ? std::nullopt : dated({claim, file}, time))
            return read;
        end = next;
    }
    return std::nullopt;
}

std::optional<PlatformName> read_platform_name(std::string_view name, Platform platform) {
    if (platform == Platform::canvas) return read_canvas_name(name);
    if (platform == Platform::moodle) return read_moodle_name(name);
    if (platform == Platform::blackboard) return read_blackboard_name(name);
    return platform == Platform::brightspace ? read_brightspace_name(name) : std::nullopt;
}

}  // namespace grader::course
