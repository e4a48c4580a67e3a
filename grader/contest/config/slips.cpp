#include "contest/config/slips.hpp"

#include "base/json.hpp"
#include "base/template.hpp"
#include "contest/config/assets.hpp"
#include "judge/reports/page.hpp"

namespace grader::contest {

std::string render_slips(const ContestFolder& contest, const std::string& url) {
    std::map<std::string, Team> teams;
    for (const Team& team : contest.teams) teams.emplace(team.id, team);
    json::array of_teams;
    json::array of_others;
    for (const ListedAccount& listed : contest.accounts) {
        const Account& account = listed.account;
        const bool is_team = account.role == Role::team;
        (is_team ? of_teams : of_others)
            .emplace_back(json::object{
                {"name", is_team ? teams.at(account.team_id).name : std::string(to_string(account.role))},
                {"label", is_team ? teams.at(account.team_id).label : ""},
                {"username", account.username},
                {"password", listed.password}});
    }
    json::array sheets;
    for (const json::array* slips : {&of_teams, &of_others}) {
        if (!slips->empty()) sheets.emplace_back(json::object{{"slips", *slips}});
    }
    const std::map<std::string, std::string_view> assets = setup_assets();
    const json::object values{{"contest", contest.settings.name}, {"url", url}, {"sheets", sheets}};
    return judge::render_page({.title = "Passwords for " + contest.settings.name,
                               .body = {render_template(assets.at("slips.mustache"), values)},
                               .styles = {assets.at("slips.css")}});
}

}  // namespace grader::contest
