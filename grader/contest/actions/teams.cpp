#include "contest/actions/teams.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {
namespace {

std::string organization_called(Transaction& transaction, std::string_view typed) {
    if (trim(typed).empty()) return "";
    const Organization added{fresh_id("organization"), checked_name(typed, "The organisation")};
    for (const auto& [id, organization] : transaction.state.organizations) {
        if (folded(organization.name) == folded(added.name)) return id;
    }
    transaction.put.emplace_back(added);
    return added.id;
}

Team with_details(Transaction& transaction, Team team, const TeamDetails& details) {
    // An unchanged name is not checked, because the contest's folder may have given a name that could not be
    // typed here.
    const bool keeps_name = !team.name.empty() && details.name == team.name;
    const std::string name = keeps_name ? team.name : checked_name(details.name, "The team's name");
    const auto is_namesake = [&](const auto& entry) {
        return entry.first != team.id && look_alike(entry.second.name, name);
    };
    if (!keeps_name && std::ranges::any_of(transaction.state.teams, is_namesake))
        throw RuleViolation("Another team has that name, or one that looks like it. Choose a different one.");
    for (const std::string& id : details.group_ids) existing(transaction.state.groups, id, "group");
    team.name = name;
    team.label = trim(details.label).empty() ? "" : checked_name(details.label, "The seat");
    team.organization_id = organization_called(transaction, details.organization);
    team.group_ids = details.group_ids;
    team.is_hidden = details.is_hidden;
    return team;
}

Team create_team(Transaction& transaction, const TeamDetails& details, const std::string& username,
                 const std::string& hash) {
    refuse_unusable_username(transaction.state, username);
    Team team = with_details(transaction, {fresh_id("team")}, details);
    transaction.put.insert(transaction.put.end(), {team, Account{team.id, username, Role::team, team.id},
                                                   Credential{team.id, hash}});
    return team;
}

/// Returns the differences that affect a ranking or an award, each as a phrase such as "now hidden".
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

bool is_registration_open(const ContestState& state, Timestamp now) {
    return state.settings.allows_registration && state.teams.size() < max_registered_teams &&
           (state.schedule.phase(now) != Phase::ended || state.settings.allows_practice);
}

void register_team(Repository& repository, const TeamDetails& details, std::string_view username,
                   std::string_view password) {
    const std::string name = checked_name(username, "The username");
    const std::string hash = hash_of_chosen_password(password);
    repository.change([&](Transaction& transaction) {
        if (!is_registration_open(transaction.state, transaction.now))
            throw Forbidden("Registration is closed.");
        // A team that registers after the end comes only to practise, so it is hidden from the results.
        const TeamDetails own{details.name,
                              "",
                              details.organization,
                              {},
                              transaction.state.schedule.phase(transaction.now) == Phase::ended};
        transaction.note(name,
                         "registered the team " + in_quotes(create_team(transaction, own, name, hash).name));
    });
}

NewLogin add_team(Repository& repository, const Viewer& admin, const TeamDetails& details,
                  std::string_view username) {
    NewLogin login{checked_name(username, "The username"), new_password()};
    const std::string hash = hash_password(login.password);
    repository.change([&](Transaction& transaction) {
        if (!details.is_hidden) refuse_if_finalised(transaction.state);
        transaction.note(
            admin.username,
            "added the team " + in_quotes(create_team(transaction, details, login.username, hash).name));
    });
    return login;
}

void edit_team(Repository& repository, const Actor& admin, const std::string& id,
               const TeamDetails& details) {
    repository.change([&](Transaction& transaction) {
        const Team& old = existing(transaction.state.teams, id, "team");
        refuse_if_stale(transaction, admin, "team/" + id);
        const Team team = with_details(transaction, old, details);
        transaction.put.emplace_back(team);
        const Words differences = ranking_differences(transaction.state, old, team);
        Words words = {"edited the team " + in_quotes(old.name)};
        if (team.name != old.name) words.push_back("now called " + in_quotes(team.name));
        if (team.label != old.label) words.push_back("now at the seat " + in_quotes(team.label));
        if (team.organization_id != old.organization_id)
            words.push_back("now of " + in_quotes(trim(details.organization)));
        words.insert(words.end(), differences.begin(), differences.end());
        transaction.note(admin.username, join(words, ", "), "team/" + id);
        if (differences.empty()) return;
        refuse_if_finalised(transaction.state);
        if (transaction.state.submissions_of(id).empty()) return;
        require_confirmation(
            transaction, admin,
            {"Change how " + old.name + " is ranked?",
             "Save",
             {"The team is " + join(differences, ", and ") + ". You can change that back."}});
    });
}

void set_disqualified(Repository& repository, const Actor& admin, const std::string& id, bool is_disqualified,
                      std::string_view reason) {
    repository.change([&](Transaction& transaction) {
        refuse_if_finalised(transaction.state);
        Team team = existing(transaction.state.teams, id, "team");
        refuse_if_stale(transaction, admin, "team/" + id);
        team.is_disqualified = is_disqualified;
        transaction.note(admin.username,
                         fmt::format("{} the team {}: {}", is_disqualified ? "disqualified" : "reinstated",
                                     in_quotes(team.name), checked_text(reason, "The reason")),
                         "team/" + id);
        transaction.put.emplace_back(team);
        require_confirmation(
            transaction, admin,
            is_disqualified
                ? Question{"Disqualify " + team.name + "?",
                           "Disqualify",
                           {"The team cannot submit until you reinstate it."}}
                : Question{"Reinstate " + team.name + "?", "Reinstate", {"The team can submit again."}});
    });
}

}  // namespace grader::contest
