#include "contest/actions/starting.hpp"

#include "base/display.hpp"
#include "contest/actions/errors.hpp"
#include "contest/rules/participation.hpp"

namespace grader::contest {

void start_own_clock(Repository& repository, const Actor& team) {
    repository.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        if (const std::optional<std::string> reason = why_no_own_start(state, team.team_id, transaction.now))
            throw RuleViolation(*reason);
        const bool is_virtual = state.schedule.phase(transaction.now) == Phase::ended;
        transaction.put.emplace_back(Participation{team.team_id, transaction.now, is_virtual});
        transaction.note(team.username,
                         "started the " + std::string(is_virtual ? "virtual participation" : "window") +
                             " of " + in_quotes(existing(state.teams, team.team_id, "team").name));
    });
}

}  // namespace grader::contest
