#include "site/series.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/unicode.hpp"
#include "contest/rules/outcome.hpp"

namespace grader::site {
namespace {

void count_best_results(SeriesRow& row, std::size_t best) {
    std::vector<std::size_t> order(row.results.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const SeriesResult result = row.results[index].value_or(SeriesResult());
        return std::tuple(!row.results[index], 0 - result.points, result.penalty);
    });
    if (best > 0 && best < order.size()) order.resize(best);
    row.counts.resize(row.results.size());
    for (const std::size_t index : order) {
        const std::optional<SeriesResult>& result = row.results[index];
        if (!result) continue;
        row.counts[index] = true;
        row.points = row.points + result->points;
        row.penalty += result->penalty;
    }
}

}  // namespace

std::vector<SeriesResult> series_results_of(const contest::ContestState& state,
                                            const contest::Scoreboard& scoreboard) {
    const bool has_scores = state.settings.scoring == contest::Scoring::ioi;
    std::vector<SeriesResult> results;
    for (const contest::ScoreRow& row : scoreboard) {
        if (std::ranges::all_of(row.cells,
                                [](const contest::Cell& cell) { return cell.judged + cell.pending == 0; }))
            continue;
        const std::string& name = state.teams.at(row.team_id).name;
        const bool is_of_site =
            !state.imports.contains("team/" + row.team_id) && row.team_id.starts_with("person-");
        results.push_back({is_of_site ? row.team_id : "name " + folded(name), name,
                           has_scores ? row.total.score : row.total.solved * contest::default_worth,
                           has_scores ? contest::Milliseconds() : row.total.penalty});
    }
    return results;
}

std::vector<SeriesRow> rank_series(const std::vector<std::vector<SeriesResult>>& contests, std::size_t best) {
    std::map<std::string, SeriesRow> by_key;
    for (std::size_t index = 0; index < contests.size(); ++index) {
        for (const SeriesResult& result : contests[index]) {
            // Two teams of one contest may share a name, and neither may lose its result to the other.
            std::string key = result.key;
            while (by_key.contains(key) && by_key.at(key).results[index]) key += " again";
            SeriesRow& row = by_key[key];
            row.name = result.name;
            row.results.resize(contests.size());
            row.results[index] = result;
        }
    }
    std::vector<SeriesRow> rows;
    for (auto& [key, row] : by_key) count_best_results(rows.emplace_back(std::move(row)), best);
    const auto standing = [](const SeriesRow& row) { return std::pair(0 - row.points, row.penalty); };
    std::ranges::sort(rows, {},
                      [&](const SeriesRow& row) { return std::pair(standing(row), sort_key(row.name)); });
    for (std::size_t place = 0; place < rows.size(); ++place)
        rows[place].rank = place > 0 && standing(rows[place]) == standing(rows[place - 1])
                               ? rows[place - 1].rank
                               : place + 1;
    return rows;
}

}  // namespace grader::site
