#include "contest/actions/teams.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader {
namespace {

std::string organization_called(Edit& edit, std::string_view typed) {
    if (trim(typed).empty()) return "";
    const Organization added{fresh_id("organization"), checked_name(typed, "The organisation")};
    for (const auto& [id, organization] : edit.state.organizations) {
        if (folded(organization.name) == folded(added.name)) return id;
    }
    edit.put.emplace_back(added);
    return added.id;
}

Team with_details(Edit& edit, Team team, const TeamDetails& details) {
    // The contest's folder may have given a name that could not be typed here.
    const bool keeps_name = !team.name.empty() && details.name == team.name;
    const std::string name = keeps_name ? team.name : checked_name(details.name, "The team's name");
    const auto is_namesake = [&](const auto& entry) {
        return entry.first != team.id && look_alike(entry.second.name, name);
    };
    if (!keeps_name && std::ranges::any_of(edit.state.teams, is_namesake))
        throw Refusal("Another team has that name, or one that looks like it. Choose a different one.");
    for (const std::string& id : details.group_ids) existing(edit.state.groups, id, "group");
    team.name = name;
    team.label = trim(details.label).empty() ? "" : checked_name(details.label, "The seat");
    team.organization_id = organization_called(edit, details.organization);
    team.group_ids = details.group_ids;
    team.is_hidden = details.is_hidden;
    return team;
}

Team create_team(Edit& edit, const TeamDetails& details, const std::string& username,
                 const std::string& hash) {
    refuse_unusable_username(edit.state, username);
    Team team = with_details(edit, {fresh_id("team")}, details);
    edit.put.insert(edit.put.end(),
                    {team, Account{team.id, username, Role::team, team.id}, Credential{team.id, hash}});
    return team;
}

/// The differences that affect a ranking or an award, each as a phrase such as "now hidden".
Words ranking_differences(const ContestState& state, const Team& old, const Team& team) {
    Words differences;
    if (team.is_hidden != old.is_hidden)
        differences.emplace_back(team.is_hidden ? "now hidden" : "no longer hidden");
    for (const auto& [id, group] : state.groups) {
        const bool is_in = std::ranges::count(team.group_ids, id) > 0;
        if (is_in != (std::ranges::count(old.group_ids, id) > 0))
            differences.push_back((is_in ? "now in the group " : "no longer in the group ") +
                                  in_quotes(group.name));
    }
    return differences;
}

}  // namespace

bool is_registration_open(const ContestState& state, Moment now) {
    return state.settings.allows_registration && state.teams.size() < most_registered_teams &&
           (state.schedule.phase(now) != Phase::ended || state.settings.allows_practice);
}

void register_team(Service& service, const TeamDetails& details, std::string_view username,
                   std::string_view password) {
    const std::string name = checked_name(username, "The username");
    const std::string hash = hash_of_chosen_password(password);
    service.ledger.change([&](Edit& edit) {
        if (!is_registration_open(edit.state, edit.now)) throw Forbidden("Registration is closed.");
        // Whoever comes only to practise has no place in the results.
        const TeamDetails own{
            details.name, "", details.organization, {}, edit.state.schedule.phase(edit.now) == Phase::ended};
        edit.note(name, "registered the team " + in_quotes(create_team(edit, own, name, hash).name));
    });
}

NewLogin add_team(Service& service, const Viewer& admin, const TeamDetails& details,
                  std::string_view username) {
    NewLogin login{checked_name(username, "The username"), new_password()};
    const std::string hash = hash_password(login.password);
    service.ledger.change([&](Edit& edit) {
        if (!details.is_hidden) refuse_if_finalised(edit.state);
        edit.note(admin.username,
                  "added the team " + in_quotes(create_team(edit, details, login.username, hash).name));
    });
    return login;
}

void edit_team(Service& service, const Actor& admin, const std::string& id, const TeamDetails& details) {
    service.ledger.change([&](Edit& edit) {
        const Team& old = existing(edit.state.teams, id, "team");
        refuse_if_stale(edit, admin, "team/" + id);
        const Team team = with_details(edit, old, details);
        edit.put.emplace_back(team);
        const Words differences = ranking_differences(edit.state, old, team);
        Words words = {"edited the team " + in_quotes(old.name)};
        if (team.name != old.name) words.push_back("now called " + in_quotes(team.name));
        if (team.label != old.label) words.push_back("now at the seat " + in_quotes(team.label));
        if (team.organization_id != old.organization_id)
            words.push_back("now of " + in_quotes(trim(details.organization)));
        words.insert(words.end(), differences.begin(), differences.end());
        edit.note(admin.username, join(words, ", "), "team/" + id);
        if (differences.empty()) return;
        refuse_if_finalised(edit.state);
        if (edit.state.submissions_of(id).empty()) return;
        require_confirmation(
            edit, admin,
            {"Change how " + old.name + " is ranked?",
             "Save",
             {"The team is " + join(differences, ", and ") + ". You can change that back."}});
    });
}

void set_disqualified(Service& service, const Actor& admin, const std::string& id, bool is_disqualified,
                      std::string_view reason) {
    service.ledger.change([&](Edit& edit) {
        refuse_if_finalised(edit.state);
        Team team = existing(edit.state.teams, id, "team");
        refuse_if_stale(edit, admin, "team/" + id);
        team.is_disqualified = is_disqualified;
        edit.note(admin.username,
                  fmt::format("{} the team {}: {}", is_disqualified ? "disqualified" : "reinstated",
                              in_quotes(team.name), checked_text(reason, "The reason")),
                  "team/" + id);
        edit.put.emplace_back(team);
        require_confirmation(
            edit, admin,
            is_disqualified
                ? Question{"Disqualify " + team.name + "?",
                           "Disqualify",
                           {"The team cannot submit until you reinstate it."}}
                : Question{"Reinstate " + team.name + "?", "Reinstate", {"The team can submit again."}});
    });
}

}  // namespace grader
