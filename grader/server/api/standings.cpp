#include "server/api/standings.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "contest/actions/errors.hpp"
#include "contest/rules/medals.hpp"
#include "server/api/live_objects.hpp"

namespace grader::server::api {
namespace {

contest::Scoreboard scoreboard_for(const ApiView& view, const contest::ReadView& read_view) {
    return contest::is_jury(view.viewer) ? view.repository.full_scoreboard(read_view)
                                         : view.repository.public_scoreboard(read_view);
}

std::vector<const contest::ContestProblem*> problems_for(const ApiView& view,
                                                         const contest::ReadView& read_view) {
    if (!contest::may_see_problems(view.viewer, read_view.state, read_view.now)) return {};
    return read_view->problems_in_order();
}

bool has_scored(const contest::Total& total) {
    return total.solved > 0 || total.score > 0;
}

json::object cell_object(const contest::ContestProblem& problem, const contest::Cell& cell,
                         contest::Scoring scoring) {
    json::object object{
        {"problem_id", problem.id}, {"num_judged", cell.judged}, {"num_pending", cell.pending}};
    if (scoring == contest::Scoring::ioi) {
        object["score"] = json_score(cell.score);
    } else {
        object["solved"] = cell.solved.has_value();
    }
    if (scoring == contest::Scoring::ioi ? cell.score > 0 : cell.solved.has_value())
        object["time"] = relative_time(cell.time);
    return object;
}

json::object total_object(const contest::Total& total, contest::Scoring scoring) {
    const json::value time = has_scored(total) ? json::value(relative_time(total.last_time)) : nullptr;
    if (scoring == contest::Scoring::ioi) return {{"score", json_score(total.score)}, {"time", time}};
    return {{"num_solved", total.solved}, {"total_time", relative_time(total.penalty)}, {"time", time}};
}

json::object award_object(std::string id, const std::string& citation, const json::array& team_ids) {
    constexpr std::size_t longest_id = 36;
    constexpr std::size_t digest_length = 8;
    if (id.size() > longest_id)
        id = id.substr(0, longest_id - digest_length) + Digest::of(id).hex().substr(0, digest_length);
    return {{"id", id}, {"citation", json_text(citation)}, {"team_ids", team_ids}};
}

json::array leaders_of(const contest::Scoreboard& rows) {
    json::array ids;
    for (const contest::ScoreRow& row : rows) {
        if (row.rank == 1 && has_scored(row.total)) ids.emplace_back(row.team_id);
    }
    return ids;
}

void add_medals(Objects& awards, const contest::Scoreboard& board, const contest::MedalCounts& counts) {
    constexpr std::array citations = {"Gold medal", "Silver medal", "Bronze medal"};
    for (std::size_t medal = 0; medal < counts.size(); ++medal) {
        if (counts[medal] == 0) continue;
        json::array ids;
        for (const contest::ScoreRow& row : board) {
            if (contest::medal_of(counts, row) == medal) ids.emplace_back(row.team_id);
        }
        awards.push_back(
            award_object(std::string(contest::medal_names[medal]) + "-medal", citations.at(medal), ids));
    }
}

void add_group_winners(Objects& awards, const contest::Scoreboard& board,
                       const contest::ContestState& state) {
    struct Leaders {
        std::size_t rank = 0;
        json::array ids{};
    };
    std::map<std::string, Leaders> by_group;
    for (const contest::ScoreRow& row : board) {
        if (!has_scored(row.total)) continue;
        for (const std::string& group_id : state.teams.at(row.team_id).group_ids) {
            Leaders& leaders = by_group.try_emplace(group_id, Leaders{row.rank}).first->second;
            if (leaders.rank == row.rank) leaders.ids.emplace_back(row.team_id);
        }
    }
    for (const auto& [id, group] : state.groups)
        awards.push_back(award_object("group-winner-" + id, "Winner of " + group.name, by_group[id].ids));
}

}  // namespace

json::object scoreboard_object(const ApiView& view, const std::string& group_id) {
    contest::Scoreboard board;
    std::vector<contest::ContestProblem> problems;
    json::object scoreboard;
    contest::Scoring scoring{};
    {
        const contest::ReadView read_view = view.repository.read();
        board = scoreboard_for(view, read_view);
        if (!group_id.empty())
            board = contest::within_group(std::move(board), read_view.state,
                                          contest::existing(read_view->groups, group_id, "group").id);
        for (const contest::ContestProblem* problem : problems_for(view, read_view))
            problems.push_back(*problem);
        scoring = read_view->settings.scoring;
        scoreboard = {{"time", absolute_time(read_view.now)},
                      {"contest_time", relative_time(read_view->schedule.contest_time(read_view.now))},
                      {"state", state_at(read_view->schedule, read_view.now)}};
    }
    json::array& rows = scoreboard["rows"].emplace_array();
    for (const contest::ScoreRow& row : board) {
        json::array cells;
        for (std::size_t index = 0; index < problems.size(); ++index)
            cells.push_back(cell_object(problems[index], row.cells[index], scoring));
        rows.push_back({{"rank", row.rank},
                        {"team_id", row.team_id},
                        {"score", total_object(row.total, scoring)},
                        {"problems", std::move(cells)}});
    }
    return scoreboard;
}

Objects award_objects(const ApiView& view, const std::string& /*key*/) {
    const contest::ReadView read_view = view.repository.read();
    const contest::Scoreboard board = scoreboard_for(view, read_view);
    Objects awards{award_object("winner", "Winner", leaders_of(board))};
    add_medals(awards, board, contest::medals_of(read_view.state));
    add_group_winners(awards, board, read_view.state);
    const std::vector<const contest::ContestProblem*> problems = problems_for(view, read_view);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        json::array ids;
        for (const contest::ScoreRow& row : board) {
            if (row.cells[index].is_first) ids.emplace_back(row.team_id);
        }
        awards.push_back(award_object("first-to-solve-" + problems[index]->id,
                                      "First to solve problem " + problems[index]->label, ids));
    }
    return awards;
}

}  // namespace grader::server::api
