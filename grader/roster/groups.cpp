#include "roster/groups.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "roster/sheet.hpp"

namespace grader {
namespace {

using GroupKey = std::pair<Platform, std::string>;

/// What the platform leaves of a group's name in the name of a file.
GroupKey group_key(const std::string& name, Platform platform) {
    if (platform == Platform::canvas) return {platform, join(plain_words(name), "")};
    // Moodle escapes the name for HTML first, and then drops the "&".
    std::string kept = replace_all(replace_all(replace_all(name, "&amp;", "&"), "amp;", ""), "_", " ");
    std::erase_if(kept, [](char c) { return contains(R"(&<>"`|':\/*?)", {&c, 1}); });
    return {platform, folded(join(split_words(kept), " "))};
}

GroupKey group_key_of(const Claim& claim) {
    // Brightspace adds the member who handed in.
    const std::size_t end =
        claim.platform == Platform::brightspace ? claim.name.find(" - ") : std::string::npos;
    return group_key(claim.name.substr(0, end), claim.platform);
}

/// In a worksheet whose language is not known, the groups are in the column that has the hand-ins' names.
Column column_of_groups(const Roster& roster, const std::map<GroupKey, std::size_t>& claimed) {
    const RosterColumns& columns = roster.columns;
    if (columns.group || roster.platform != Platform::moodle || !columns.grade) return columns.group;
    const auto is_claimed = [&](const std::string& cell) {
        return claimed.contains(group_key(cell_value(cell), Platform::moodle));
    };
    std::set<std::string> names;
    for (const Person& person : roster.people) names.insert(person.name);
    // The status stands between the names and the group.
    for (std::size_t column = columns.name.value_or(columns.id.value_or(0)) + 2; column < *columns.grade;
         ++column) {
        const auto names_a_group = [&](const Person& person) {
            return !names.contains(person.cells[column]) && is_claimed(person.cells[column]);
        };
        if (std::ranges::count(columns.aliases, column) == 0 &&
            std::ranges::any_of(roster.people, names_a_group))
            return column;
    }
    return std::nullopt;
}

struct RosterGroup {
    std::set<std::string> names;
    std::vector<std::size_t> members;
};

}  // namespace

std::vector<GroupMatch> match_to_groups(const std::vector<Claim>& claims, const Roster& roster,
                                        Diagnostics& warnings) {
    std::map<GroupKey, std::size_t> claimed;
    std::set<Platform> platforms;
    for (const Claim& claim : claims) {
        if (claim.platform == Platform::none || claim.name.empty()) continue;
        ++claimed[group_key_of(claim)];
        platforms.insert(claim.platform);
    }
    std::vector<GroupMatch> matches(claims.size());
    const Column column = column_of_groups(roster, claimed);
    if (!column) return matches;
    std::map<GroupKey, RosterGroup> groups;
    for (std::size_t person = 0; person < roster.people.size(); ++person) {
        const std::string name = cell_value(roster.people[person].cells.at(*column));
        for (const Platform platform : platforms) {
            RosterGroup& group = groups[group_key(name, platform)];
            group.names.insert(name);
            group.members.push_back(person);
        }
    }
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const GroupKey key = group_key_of(claims[index]);
        const auto group = groups.find(key);
        if (key.second.empty() || group == groups.end()) continue;
        matches[index] = {group->second.members, group->second.names.size() == 1 && claimed.at(key) == 1};
        if (matches[index].is_certain) continue;
        warnings.warning(roster.path, 0,
                         "the hand-in " + in_quotes(claims[index].name) + " (" +
                             printable_line(claims[index].id) +
                             ") is matched to nobody: several groups have that name",
                         "give them different names on the platform, and download everything again");
    }
    return matches;
}

}  // namespace grader
