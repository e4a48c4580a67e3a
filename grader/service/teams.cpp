#include "service/teams.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "service/typed_text.hpp"

namespace grader {
namespace {

/// Random, so that nothing which is added to the contest's folder later can have it.
std::string fresh_id(std::string_view kind) {
    return fmt::format("{}-{}", kind, new_token().substr(0, 12));
}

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
    const std::string name = checked_name(details.name, "The team's name");
    const auto is_namesake = [&, key = folded(name)](const auto& entry) {
        return entry.first != team.id && folded(entry.second.name) == key;
    };
    if (name != team.name && std::ranges::any_of(edit.state.teams, is_namesake))
        throw Refusal("Another team has that name. Choose a different one.");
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
    // Basic authentication ends the name at a colon.
    if (contains(username, ":")) throw Refusal("A username cannot have a colon. Choose a different one.");
    if (edit.state.account_named(username) != nullptr)
        throw Refusal("That username is taken. Choose a different one.");
    Team team = with_details(edit, {fresh_id("team")}, details);
    edit.put.insert(edit.put.end(),
                    {team, Account{team.id, username, Role::team, team.id}, Credential{team.id, hash}});
    return team;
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

void edit_team(Service& service, const Viewer& admin, const std::string& id, const TeamDetails& details) {
    service.ledger.change([&](Edit& edit) {
        const Team& old = existing(edit.state.teams, id, "team");
        const Team team = with_details(edit, old, details);
        if (team.is_hidden != old.is_hidden) refuse_if_finalised(edit.state);
        edit.put.emplace_back(team);
        edit.note(admin.username,
                  fmt::format("edited the team {}{}{}", in_quotes(old.name),
                              team.name == old.name ? "" : ", now called " + in_quotes(team.name),
                              team.is_hidden == old.is_hidden ? ""
                              : team.is_hidden                ? ", now hidden"
                                                              : ", no longer hidden"));
    });
}

void set_disqualified(Service& service, const Viewer& admin, const std::string& id, bool is_disqualified,
                      std::string_view reason) {
    service.ledger.change([&](Edit& edit) {
        refuse_if_finalised(edit.state);
        Team team = existing(edit.state.teams, id, "team");
        team.is_disqualified = is_disqualified;
        edit.note(admin.username,
                  fmt::format("{} the team {}: {}", is_disqualified ? "disqualified" : "reinstated",
                              in_quotes(team.name), checked_text(reason, "The reason")));
        edit.put.emplace_back(std::move(team));
    });
}

}  // namespace grader
