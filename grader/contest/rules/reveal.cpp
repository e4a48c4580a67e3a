#include "contest/rules/reveal.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace grader::contest {

std::vector<RevealStep> reveal_steps(Scoreboard frozen, const Scoreboard& full, const ContestState& state) {
    std::map<std::string, const ScoreRow*> full_rows;
    for (const ScoreRow& row : full) full_rows.emplace(row.team_id, &row);
    const auto is_above = [&](const ScoreRow& left, const ScoreRow& right) {
        const auto order = compare_totals(left.total, right.total, state.settings.scoring);
        if (std::is_neq(order)) return std::is_lt(order);
        return sort_key(state.teams.at(left.team_id).name) < sort_key(state.teams.at(right.team_id).name);
    };
    std::vector<RevealStep> steps;
    while (!frozen.empty()) {
        ScoreRow row = std::move(frozen.back());
        frozen.pop_back();
        const auto [cell, opened] = std::ranges::mismatch(row.cells, full_rows.at(row.team_id)->cells);
        if (cell == row.cells.end()) {
            steps.push_back({row.team_id});
            continue;
        }
        *cell = *opened;
        row.total = total_of(row.cells, state.settings);
        steps.push_back({row.team_id, row, static_cast<std::size_t>(cell - row.cells.begin())});
        const auto place = std::ranges::upper_bound(frozen, row, is_above);
        frozen.insert(place, std::move(row));
    }
    return steps;
}

}  // namespace grader::contest
