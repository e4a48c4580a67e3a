#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/accounts.hpp"
#include "contest/actions/teams.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"

namespace grader::server::pages {
namespace {

contest::TeamDetails details_in(const http::Form& form) {
    return {form.text("name"), form.text("seat"), form.text("organization"), form.texts("group"),
            !form.text("hidden").empty()};
}

json::object team_values(const contest::ContestState& state, const contest::Team& team) {
    const contest::Organization* organization = state.organizations.get(team.organization_id);
    return {{"id", team.id},
            {"name", team.name},
            {"seat", team.label},
            {"organization", organization != nullptr ? organization->name : ""},
            {"is_hidden", team.is_hidden},
            {"is_disqualified", team.is_disqualified},
            {"submissions", state.submissions_of(team.id).size()}};
}

std::string team_fields_markup(const contest::ContestState& state, const contest::Team& team) {
    json::object values = team_values(state, team);
    json::array groups;
    for (const auto& [id, group] : state.groups)
        groups.push_back(
            {{"id", id}, {"name", group.name}, {"is_in", std::ranges::count(team.group_ids, id) > 0}});
    values["groups"] = std::move(groups);
    return render_part("team_fields", std::move(values));
}

/// Renders a team's accounts. An empty id selects the accounts of the jury and the staff.
std::string accounts_markup(const RequestContext& context, const contest::ContestState& state,
                            const std::string& team_id) {
    json::array accounts;
    for (const auto& [id, account] : state.accounts) {
        if (account.team_id != team_id) continue;
        accounts.push_back(
            {{"account_id", id},
             {"username", account.username},
             {"role", team_id.empty() ? to_string(account.role) : ""},
             {"may_remove", contest::is_added_jury_account(state, account)},
             {"has_password", context.hosted.site != nullptr || state.credentials.contains(id)},
             {"is_own", id == context.viewer().id}});
    }
    return accounts.empty()
               ? ""
               : render_part(context.hosted.mount, "accounts",
                             {{"accounts", std::move(accounts)}, {"hidden_fields", hidden_fields(context)}});
}

std::string login_notice(const contest::NewLogin& login) {
    return fmt::format("The password of {} is {} and is shown only now.", login.username, login.password);
}

std::string page_of_account(const RequestContext& context) {
    const std::string team_id = context.repository.read()->accounts.at(context.arguments.front()).team_id;
    return team_id.empty() ? "/admin/teams" : "/admin/team/" + team_id;
}

}  // namespace

HandlerResult teams_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    json::array teams;
    for (const contest::Team* team : teams_in_order(read_view.state))
        teams.push_back(team_values(read_view.state, *team));
    return View{"teams",
                "Teams and jury",
                {{"total", count_of(teams.size(), "team")},
                 {"teams", std::move(teams)},
                 {"fields", team_fields_markup(read_view.state, {})},
                 {"accounts", accounts_markup(context, read_view.state, "")}}};
}

HandlerResult team_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Team& team = contest::existing(read_view->teams, context.arguments.front(), "team");
    View view{"team", team.name, team_values(read_view.state, team)};
    view.values["is_final"] = read_view->schedule.finalised.has_value();
    view.values["fields"] = team_fields_markup(read_view.state, team);
    view.values["accounts"] = accounts_markup(context, read_view.state, team.id);
    return view;
}

HandlerResult post_new_team(RequestContext& context) {
    return Redirect{"/admin/teams",
                    login_notice(contest::add_team(context.repository, context.viewer(),
                                                   details_in(context.form), context.form.text("username")))};
}

HandlerResult post_team(RequestContext& context) {
    contest::edit_team(context.repository, context.actor(), context.arguments.front(),
                       details_in(context.form));
    return Redirect{"/admin/team/" + context.arguments.front(), "The team is saved."};
}

HandlerResult post_disqualification(RequestContext& context) {
    const bool is_out = context.form.text("action") != "reinstate";
    contest::set_disqualified(context.repository, context.actor(), context.arguments.front(), is_out,
                              context.form.text("reason"));
    return Redirect{"/admin/team/" + context.arguments.front(),
                    is_out ? "The team is disqualified." : "The team is back in."};
}

HandlerResult post_new_account(RequestContext& context) {
    return Redirect{"/admin/teams", login_notice(contest::add_jury_account(
                                        context.repository, context.viewer(), context.form.text("username"),
                                        context.form.text("role")))};
}

HandlerResult post_account_removal(RequestContext& context) {
    return Redirect{"/admin/teams", "The account " +
                                        contest::remove_jury_account(context.repository, context.viewer(),
                                                                     context.arguments.front()) +
                                        " is removed."};
}

HandlerResult post_password_reset(RequestContext& context) {
    const contest::NewLogin login =
        context.hosted.logins.reset_password(context.actor(), context.arguments.front());
    return Redirect{page_of_account(context), login_notice(login)};
}

HandlerResult post_account_logout(RequestContext& context) {
    const std::string username =
        context.hosted.logins.log_out_everywhere(context.viewer(), context.arguments.front());
    return Redirect{page_of_account(context), username + " is logged out of all browsers and terminals."};
}

}  // namespace grader::server::pages
