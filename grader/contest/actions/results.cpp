#include "contest/actions/results.hpp"

#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "base/csv.hpp"
#include "contest/actions/roster_ids.hpp"
#include "contest/rules/medals.hpp"
#include "judge/trial.hpp"

namespace grader::contest {
namespace {

CsvCell whole_cell(std::int64_t number) {
    return {std::to_string(number), true};
}

CsvCell minutes_cell(Milliseconds span) {
    return whole_cell(std::chrono::floor<std::chrono::minutes>(span).count());
}

std::vector<CsvCell> result_cells(const ContestState& state, const ScoreRow& row) {
    const bool has_scores = state.settings.scoring == Scoring::ioi;
    const Team& team = state.teams.at(row.team_id);
    const Organization* organization = state.organizations.get(team.organization_id);
    std::vector<std::string> groups;
    groups.reserve(team.group_ids.size());
    for (const std::string& id : team.group_ids) groups.push_back(state.groups.at(id).name);
    std::vector<CsvCell> cells = {{std::to_string(row.rank), true},
                                  {listed_team_id(state, team.id)},
                                  {team.name},
                                  {organization != nullptr ? organization->name : ""},
                                  {join(groups, "; ")}};
    if (has_scores) {
        cells.push_back({row.total.score.to_string(), true});
    } else {
        cells.insert(cells.end(), {whole_cell(row.total.solved), minutes_cell(row.total.penalty)});
    }
    int pending = 0;
    for (const Cell& cell : row.cells) {
        cells.push_back(has_scores    ? CsvCell{cell.score.to_string(), true}
                        : cell.solved ? minutes_cell(cell.time)
                                      : CsvCell{});
        cells.push_back(whole_cell(cell.judged));
        pending += cell.pending;
    }
    cells.push_back(whole_cell(pending));
    if (!state.settings.shows_medals) return cells;
    const std::optional<std::size_t> medal = medal_of(medals_of(state), row);
    cells.push_back({std::string(medal ? medal_names.at(*medal) : "")});
    return cells;
}

}  // namespace

std::string title_of(jobs::ProblemStore& problem_store, const ContestProblem& problem) {
    return problem.name.empty() ? problem_store.get(problem.package).title : problem.name;
}

std::string compile_errors_of(Service& service, Id submission_id) {
    const Judging judging = [&] {
        const ReadView read_view = service.repository.read();
        return read_view->judging_of(read_view->submissions.at(submission_id));
    }();
    if (!judging.has_result() || checked_value(judging.outcome).verdict != problem::Verdict::CE) return "";
    const std::optional<problem::Judgement> judgement = service.store.judgement_of(judging.id);
    if (!judgement) return "";
    return judge::shown_compile_errors(judgement->message, service.problem_store.get(judging.package).problem,
                                       service.store.files_of(submission_id));
}

std::string total_text(const Total& total, Scoring scoring) {
    if (scoring == Scoring::ioi) return total.score.rounded(2).to_string() + " points";
    return fmt::format("{} solved, {} min", total.solved, total.penalty / std::chrono::minutes(1));
}

std::string results_csv(const ContestState& state, const Scoreboard& scoreboard) {
    const bool has_scores = state.settings.scoring == Scoring::ioi;
    std::vector<CsvCell> heading = {{"rank"},         {"id"},     {"name"},
                                    {"organization"}, {"groups"}, {has_scores ? "score" : "solved"}};
    if (!has_scores) heading.push_back({"penalty"});
    for (const ContestProblem* problem : state.problems_in_order())
        heading.insert(heading.end(),
                       {{problem->label + (has_scores ? " score" : " minute")}, {problem->label + " tries"}});
    heading.push_back({"pending"});
    if (state.settings.shows_medals) heading.push_back({"medal"});
    std::string csv = csv_row(heading);
    for (const ScoreRow& row : scoreboard) csv += csv_row(result_cells(state, row));
    return csv;
}

}  // namespace grader::contest
