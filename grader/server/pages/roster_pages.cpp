#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/accounts.hpp"
#include "contest/actions/teams.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

TeamDetails details_in(const http::Form& form) {
    return {form.text("name"), form.text("seat"), form.text("organization"), form.texts("group"),
            !form.text("hidden").empty()};
}

json::object team_values(const ContestState& state, const Team& team) {
    const Organization* organization = state.organizations.get(team.organization_id);
    return {{"id", team.id},
            {"name", team.name},
            {"seat", team.label},
            {"organization", organization != nullptr ? organization->name : ""},
            {"is_hidden", team.is_hidden},
            {"is_disqualified", team.is_disqualified},
            {"submissions", state.submissions_of(team.id).size()}};
}

std::string team_fields_markup(const ContestState& state, const Team& team) {
    json::object values = team_values(state, team);
    json::array groups;
    for (const auto& [id, group] : state.groups)
        groups.push_back(
            {{"id", id}, {"name", group.name}, {"is_in", std::ranges::count(team.group_ids, id) > 0}});
    values["groups"] = std::move(groups);
    return render_part("team_fields", std::move(values));
}

/// With an empty id, those of no team.
std::string accounts_markup(const Visit& visit, const ContestState& state, const std::string& team_id) {
    json::array accounts;
    for (const auto& [id, account] : state.accounts) {
        if (account.team_id != team_id) continue;
        accounts.push_back({{"account_id", id},
                            {"username", account.username},
                            {"role", team_id.empty() ? to_string(account.role) : ""},
                            {"may_remove", is_added_jury_account(state, account)},
                            {"has_password", state.credentials.contains(id)},
                            {"is_own", id == visit.viewer().id}});
    }
    return accounts.empty() ? ""
                            : render_part("accounts", {{"accounts", std::move(accounts)},
                                                       {"hidden_fields", hidden_fields(visit)}});
}

std::string login_notice(const NewLogin& login) {
    return fmt::format("The password of {} is {} and is shown only now.", login.username, login.password);
}

std::string page_of_account(const Visit& visit) {
    const std::string team_id = visit.service.ledger.read()->accounts.at(visit.arguments.front()).team_id;
    return team_id.empty() ? "/admin/teams" : "/admin/team/" + team_id;
}

}  // namespace

Answer teams_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    json::array teams;
    for (const Team* team : teams_in_order(reading.state)) teams.push_back(team_values(reading.state, *team));
    return View{"teams",
                "Teams and jury",
                {{"total", count_of(teams.size(), "team")},
                 {"teams", std::move(teams)},
                 {"fields", team_fields_markup(reading.state, {})},
                 {"accounts", accounts_markup(visit, reading.state, "")}}};
}

Answer team_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Team& team = existing(reading->teams, visit.arguments.front(), "team");
    View view{"team", team.name, team_values(reading.state, team)};
    view.values["is_final"] = reading->schedule.finalised.has_value();
    view.values["fields"] = team_fields_markup(reading.state, team);
    view.values["accounts"] = accounts_markup(visit, reading.state, team.id);
    return view;
}

Answer take_new_team(Visit& visit) {
    return Redirect{"/admin/teams",
                    login_notice(add_team(visit.service, visit.viewer(), details_in(visit.form),
                                          visit.form.text("username")))};
}

Answer take_team(Visit& visit) {
    edit_team(visit.service, visit.actor(), visit.arguments.front(), details_in(visit.form));
    return Redirect{"/admin/team/" + visit.arguments.front(), "The team is saved."};
}

Answer take_disqualification(Visit& visit) {
    const bool is_out = visit.form.text("action") != "reinstate";
    set_disqualified(visit.service, visit.actor(), visit.arguments.front(), is_out,
                     visit.form.text("reason"));
    return Redirect{"/admin/team/" + visit.arguments.front(),
                    is_out ? "The team is disqualified." : "The team is back in."};
}

Answer take_new_account(Visit& visit) {
    return Redirect{"/admin/teams",
                    login_notice(add_jury_account(visit.service, visit.viewer(), visit.form.text("username"),
                                                  visit.form.text("role")))};
}

Answer remove_an_account(Visit& visit) {
    return Redirect{"/admin/teams",
                    "The account " +
                        remove_jury_account(visit.service, visit.viewer(), visit.arguments.front()) +
                        " is removed."};
}

Answer reset_a_password(Visit& visit) {
    const NewLogin login = visit.service.logins.reset_password(visit.actor(), visit.arguments.front());
    return Redirect{page_of_account(visit), login_notice(login)};
}

Answer log_an_account_out(Visit& visit) {
    const std::string username =
        visit.service.logins.log_out_everywhere(visit.viewer(), visit.arguments.front());
    return Redirect{page_of_account(visit), username + " is logged out of all browsers and terminals."};
}

}  // namespace grader::web
