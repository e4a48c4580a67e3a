#include "course/downloads/canvas.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::course {
namespace {

bool is_name_of_a_task(const std::string& name) {
    const std::string word = ascii_lower(name.substr(0, name.find_last_not_of("0123456789") + 1));
    return contains(" hw lab homework assignment task ex exercise problem project week pset sheet test ",
                    " " + word + " ");
}

using NameParts = std::span<const std::string>;

/// Reads the name of an assignment's file, on the assumption that the part at `at` is the user's id.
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

/// Reads the name of a quiz's file, on the assumption that the part at `at` is the question's id. Nothing
/// separates the user's id from the name before it, so there may be several ways to parse the name.
std::vector<PlatformName> canvas_quiz_readings(NameParts parts, std::size_t at) {
    if (at < 2 || at + 2 >= parts.size() || parts[at - 1] != "question" || !platform_number(parts[at]))
        return {};
    const std::optional<std::uint64_t> serial = platform_number(parts[at + 1]);
    const std::string user = join(parts.first(at - 1), "_");
    std::vector<PlatformName> readings;
    for (std::size_t start = user.find_last_not_of("0123456789") + 1; serial && start < user.size();
         ++start) {
        if (!platform_number(std::string_view(user).substr(start))) continue;
        // Canvas drops all letters outside ASCII here, which may leave no name. "_" then stands in, because
        // an empty name would mean an anonymous hand-in.
        readings.push_back(
            {.claim = {user.substr(start), start > 0 ? user.substr(0, start) : "_", Platform::canvas},
             .file = join(parts.subspan(at + 2), "_"),
             .serial = *serial,
             .folder = "question_" + parts[at]});
    }
    return readings;
}

/// Returns each way to read a name, the likeliest first.
std::vector<PlatformName> canvas_readings(std::string_view name) {
    const std::vector<std::string> parts = split(name, '_');
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
        if (std::vector<PlatformName> quiz = canvas_quiz_readings(parts, at); !quiz.empty()) return quiz;
        const std::optional<PlatformName> first = canvas_assignment_reading(parts, at);
        if (!first) continue;
        const bool id_is_certain = first->claim.name.empty() || first->is_late == true;
        const std::optional<PlatformName> second = canvas_assignment_reading(parts, at + 1);
        if (id_is_certain || !second) return {*first};
        // In "Team_1_123_4567_sum.py", the "1" belongs to the group's name.
        if (contains(" team group ", " " + ascii_lower(parts[at - 1]) + " ")) return {*second, *first};
        return {*first, *second};
    }
    return {};
}

}  // namespace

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
    // In a real download, each upload has its own number, and each user has about one name.
    const bool are_names_users = people.size() <= 2 * users.size() && users.size() <= 2 * people.size();
    return count > 0 && 2 * count >= names.size() && 2 * serials.size() + (uploads == 0 ? 1 : 0) > uploads &&
           are_names_users && (users.size() > 1 || count <= max_files_of_a_lone_student);
}

CanvasUsers::CanvasUsers(const Roster* roster) {
    if (roster == nullptr || roster->platform != Platform::canvas) return;
    for (const Person& person : roster->people) names_[person.id] = ascii_core(person.name);
}

std::optional<PlatformName> CanvasUsers::read_name(const std::string& name, const fs::path& path) const {
    const std::vector<PlatformName> readings = canvas_readings(name);
    if (readings.empty()) return std::nullopt;
    std::vector<PlatformName> listed;
    for (const PlatformName& reading : readings) {
        const auto person = names_.find(reading.claim.id);
        if (person == names_.end()) continue;
        if (person->second == ascii_core(reading.claim.name)) return reading;
        listed.push_back(reading);
    }
    if (listed.size() > 1 && !listed.front().folder.empty())
        throw InputError(
            path,
            in_quotes(name) + " could be from the user " + listed[0].claim.id + " or " + listed[1].claim.id,
            "export the gradebook again, so that the names agree");
    // No reading has a name from the roster, so the name may be a group's. If both "1" and "123" of
    // "red_1_123_4567_sum.py" are users, then "123" is taken for the user's id rather than the upload's
    // number, so the longest name wins.
    const auto longest =
        std::ranges::max_element(listed, {}, [](const PlatformName& read) { return read.claim.name.size(); });
    return listed.empty() ? readings.front() : *longest;
}

}  // namespace grader::course
