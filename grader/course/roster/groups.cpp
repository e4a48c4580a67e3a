#include "course/roster/groups.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "course/roster/candidates.hpp"
#include "course/roster/sheet.hpp"

namespace grader::course {
namespace {

using GroupKey = std::pair<Platform, std::string>;

/// Reduces a group's name to what the platform keeps of it in the name of a file.
GroupKey group_key(const std::string& name, Platform platform) {
    if (platform == Platform::canvas || platform == Platform::none)
        return {platform, join(plain_words(name), "")};
    // Moodle escapes the name for HTML first, and then drops the "&".
    std::string kept = replace_all(replace_all(replace_all(name, "&amp;", "&"), "amp;", ""), "_", " ");
    std::erase_if(kept, [](char c) { return contains(R"(&<>"`|':\/*?)", {&c, 1}); });
    return {platform, folded(join(split_words(kept), " "))};
}

GroupKey group_key_of(const Claim& claim) {
    // Brightspace follows a group's name with the member who handed in.
    const std::size_t end =
        claim.platform == Platform::brightspace ? claim.name.find(" - ") : std::string::npos;
    return group_key(claim.name.substr(0, end), claim.platform);
}

/// Finds the roster's column of groups. In a Moodle grading worksheet whose language is not known, that is
/// the column which has the hand-ins' names.
Column column_of_groups(const Roster& roster, const std::map<GroupKey, std::size_t>& claimed) {
    const RosterColumns& columns = roster.columns;
    if (columns.group || roster.platform != Platform::moodle || !columns.grade) return columns.group;
    const auto is_claimed = [&](const std::string& cell) {
        return claimed.contains(group_key(cell_value(cell), Platform::moodle));
    };
    std::set<std::string> names;
    for (const Person& person : roster.people) names.insert(person.name);
    // The search starts after the status column, which is between the names and the group.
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

/// Resolves names from a plain layout that fit both a group and a student, as the folder "1" may. Such a
/// folder is the student's if two conditions hold: no hand-in is unambiguously a group's, and a member of a
/// group with an ambiguous name has handed in alone. Otherwise the name is an error.
void settle_plain_names(std::vector<GroupMatch>& matches, const std::vector<Claim>& claims,
                        const Roster& roster, Diagnostics& diagnostics) {
    const auto find = candidate_finder(claims, roster, {});
    std::vector<std::size_t> ambiguous;
    std::set<std::size_t> alone;
    bool has_group = false;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        if (claims[index].platform != Platform::none) continue;
        const Finding finding = find(claims[index]);
        if (matches[index].members.empty()) {
            if (finding.people.size() == 1) alone.insert(finding.people.front());
        } else if (finding.people.empty() || !finding.doubt.empty()) {
            has_group = true;
        } else if (finding.people == matches[index].members) {
            matches[index] = {};
        } else {
            ambiguous.push_back(index);
        }
    }
    const auto has_member_alone = [&](std::size_t index) {
        return std::ranges::any_of(matches[index].members,
                                   [&](std::size_t member) { return alone.contains(member); });
    };
    if (!ambiguous.empty() && (has_group || std::ranges::none_of(ambiguous, has_member_alone)))
        diagnostics.error(
            roster.path, 0,
            "the hand-in " + in_quotes(claims[ambiguous.front()].id) + " could be a group's or one student's",
            "give the groups and their hand-ins names that no student has, or remove the group column");
    for (const std::size_t index : ambiguous) matches[index] = {};
}

}  // namespace

std::vector<GroupMatch> match_to_groups(const std::vector<Claim>& claims, const Roster& roster,
                                        Diagnostics& warnings) {
    std::map<GroupKey, std::size_t> claimed;
    std::set<Platform> platforms;
    for (const Claim& claim : claims) {
        if (claim.name.empty()) continue;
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
    }
    settle_plain_names(matches, claims, roster, warnings);
    for (std::size_t index = 0; index < claims.size(); ++index) {
        if (matches[index].members.empty() || matches[index].is_certain) continue;
        warnings.warning(roster.path, 0,
                         "the hand-in " + in_quotes(claims[index].name) + " (" +
                             printable_line(claims[index].id) +
                             ") is matched to nobody: several groups have that name",
                         "give them different names on the platform, and download everything again");
    }
    return matches;
}

}  // namespace grader::course
