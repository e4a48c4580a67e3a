#include "contest/actions/balloons.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "contest/actions/errors.hpp"

namespace grader::contest {

std::vector<EarnedBalloon> earned_balloons(const Repository& repository, const ReadView& read_view) {
    const std::vector<const ContestProblem*> problems = read_view->problems_in_order();
    std::vector<EarnedBalloon> balloons;
    for (const ScoreRow& row : repository.public_scoreboard(read_view)) {
        for (std::size_t index = 0; index < problems.size(); ++index) {
            const Cell& cell = row.cells[index];
            if (!cell.solved) continue;
            const Balloon* delivery = read_view->balloons.get(balloon_id(row.team_id, problems[index]->id));
            balloons.push_back({&read_view->teams.at(row.team_id), problems[index], *cell.solved,
                                cell.is_first,
                                delivery != nullptr ? std::optional(delivery->time) : std::nullopt});
        }
    }
    std::ranges::sort(balloons, {}, [&](const EarnedBalloon& balloon) {
        const bool is_done =
            balloon.delivered && read_view.now - *balloon.delivered > std::chrono::minutes(1);
        return std::pair(is_done, is_done ? Arrival(-balloon.solved.first, 0) : balloon.solved);
    });
    return balloons;
}

std::string set_delivered(Repository& repository, const std::string& team_id, const std::string& problem_id,
                          bool is_delivered) {
    const auto is_meant = [&](const EarnedBalloon& balloon) {
        return balloon.team->id == team_id && balloon.problem->id == problem_id;
    };
    if (const ReadView read_view = repository.read();
        std::ranges::none_of(earned_balloons(repository, read_view), is_meant))
        throw NotFound("There is no such balloon.");
    std::string name;
    repository.change([&](Transaction& transaction) {
        const Balloon balloon{balloon_id(team_id, problem_id), transaction.now};
        name = fmt::format("The balloon of {} for {}", transaction.state.teams.at(team_id).name,
                           transaction.state.problems.at(problem_id).label);
        if (transaction.state.balloons.contains(balloon.id) == is_delivered)
            throw Conflict(
                name + (is_delivered ? " has been taken by someone else." : " is back on the list already."));
        (is_delivered ? transaction.put : transaction.removed).emplace_back(balloon);
    });
    return name + (is_delivered ? " is delivered." : " is back on the list.");
}

}  // namespace grader::contest
