#include "contest/actions/roster_ids.hpp"

#include <map>

#include "base/digest.hpp"

namespace grader::contest {
namespace {

std::string roster_import_id(const std::string& team_id) {
    return "roster-id/" + team_id;
}

}  // namespace

ContestFolder with_public_team_ids(ContestFolder folder, const std::string& secret,
                                   Transaction& transaction) {
    std::map<std::string, std::string> public_ids;
    for (Team& team : folder.teams) {
        std::string id =
            "team-" + Digest::of_parts(std::string_view("team"), secret, team.id).hex().substr(0, 12);
        // A team that has moved from the roster to another file keeps its public id.
        const bool has_public_id = transaction.state.imports.contains(roster_import_id(id));
        if (!has_public_id) {
            if (!folder.roster_team_ids.contains(team.id) || transaction.state.teams.contains(team.id))
                continue;
            transaction.put.emplace_back(Import{roster_import_id(id), team.id});
        }
        public_ids[team.id] = id;
        team.id = std::move(id);
    }
    for (ListedAccount& listed : folder.accounts) {
        if (const auto found = public_ids.find(listed.account.team_id); found != public_ids.end())
            listed.account.team_id = found->second;
    }
    return folder;
}

std::string listed_team_id(const ContestState& state, const std::string& team_id) {
    const Import* listed = state.imports.get(roster_import_id(team_id));
    return listed != nullptr ? listed->value : team_id;
}

}  // namespace grader::contest
