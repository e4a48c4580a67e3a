#include "contest/rules/scoreboard.hpp"

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/unicode.hpp"
#include "contest/rules/participation.hpp"
#include "problem/scoring.hpp"

namespace grader::contest {
namespace {

constexpr unsigned score_decimals = 6;

struct Try {
    Arrival arrival;
    /// The outcome is null while the try is pending.
    const Outcome* outcome = nullptr;
};

/// Tracks a team's best score in each part of a problem. A replaced package may have had other parts, so each
/// set of parts is tracked separately.
class BestParts {
public:
    /// Adds an outcome, and returns the team's score with it.
    Rational add(const Outcome& outcome) {
        auto same = std::ranges::find_if(layouts_, [&](const std::vector<ScorePart>& parts) {
            return std::ranges::equal(parts, outcome.parts,
                                      [](const ScorePart& left, const ScorePart& right) {
                                          return left.name == right.name && left.worth == right.worth;
                                      });
        });
        if (same == layouts_.end()) same = layouts_.insert(same, outcome.parts);
        Rational sum;
        for (std::size_t part = 0; part < same->size(); ++part) {
            Rational& best = (*same)[part].score;
            best = std::max(best, outcome.parts[part].score);
            sum = sum + best;
        }
        return std::max(sum, outcome.score);
    }

private:
    std::vector<std::vector<ScorePart>> layouts_;
};

/// Computes a cell from a team's tries. If `gains` is given, each rise in score is added to it.
Cell cell_of(std::span<const Try> tries, const ContestProblem& problem, Scoring scoring,
             ScoreGains* gains = nullptr) {
    Cell cell;
    BestParts best;
    for (const auto& [arrival, outcome] : tries) {
        if (outcome == nullptr) {
            if (cell.pending++ == 0) cell.first_pending = arrival;
            continue;
        }
        if (outcome->verdict == problem::Verdict::CE) continue;
        ++cell.judged;
        bool solves = outcome->passed_all;
        if (scoring == Scoring::ioi) {
            Rational score = best.add(*outcome);
            score = std::min(score, problem.max_score.value_or(score));
            if (score <= cell.score) continue;
            cell.score = score;
            if (gains != nullptr) gains->emplace(arrival.second, score);
            solves = problem.max_score && score >= *problem.max_score - problem::score_slack();
        }
        if (solves || scoring == Scoring::ioi)
            cell.time = std::chrono::floor<std::chrono::minutes>(arrival.first);
        if (!solves) continue;
        cell.solved = arrival;
        break;
    }
    return cell;
}

std::vector<Try> tries_of(const ContestState& state, const std::string& team_id,
                          const ContestProblem& problem, const Viewpoint& viewpoint) {
    std::vector<Try> tries;
    for (const ContestSubmission* submission : state.submissions_of(team_id)) {
        if (submission->problem_id != problem.id) continue;
        if (submission->is_practice && team_id != viewpoint.virtual_team_id) continue;
        const std::optional<Milliseconds> time = own_time_of(state, *submission);
        if (!time || *time > viewpoint.until.value_or(*time)) continue;
        const Judging& judging = state.judging_after(*submission, viewpoint.rejudge_id);
        const bool is_hidden = !submission->is_practice && viewpoint.hidden_from &&
                               submission->contest_time >= *viewpoint.hidden_from;
        tries.push_back({{*time, submission->id},
                         judging.has_result() && !is_hidden ? &checked_value(judging.outcome) : nullptr});
    }
    std::ranges::sort(tries, {}, &Try::arrival);
    return tries;
}

/// Marks a problem's first solve, unless another team has an earlier submission that is still pending.
void mark_first_solves(Scoreboard& rows, std::size_t problem) {
    Cell* first = nullptr;
    for (ScoreRow& row : rows) {
        Cell& cell = row.cells[problem];
        if (cell.solved && (first == nullptr || cell.solved < first->solved)) first = &cell;
    }
    if (first == nullptr) return;
    first->is_first = std::ranges::none_of(rows, [&](const ScoreRow& row) {
        const Cell& cell = row.cells[problem];
        return &cell != first && cell.first_pending && cell.first_pending < first->solved;
    });
}

}  // namespace

Total total_of(std::span<const Cell> cells, const ContestSettings& settings) {
    Total total;
    for (const Cell& cell : cells) {
        total.last_time = std::max(total.last_time, cell.time);
        if (settings.scoring == Scoring::ioi) total.score = total.score + cell.score;
        if (!cell.solved) continue;
        ++total.solved;
        total.penalty += cell.time + (cell.judged - 1) * settings.penalty;
    }
    total.score = total.score.rounded(score_decimals);
    return total;
}

std::strong_ordering compare_totals(const Total& left, const Total& right, Scoring scoring) {
    if (scoring == Scoring::ioi) return right.score <=> left.score;
    return std::tie(right.solved, left.penalty, left.last_time) <=>
           std::tie(left.solved, right.penalty, right.last_time);
}

/// Sets the ranks of rows that are already sorted.
static void give_ranks(Scoreboard& rows, Scoring scoring) {
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const bool ties =
            place > 0 && std::is_eq(compare_totals(rows[place - 1].total, rows[place].total, scoring));
        rows[place].rank = ties ? rows[place - 1].rank : place + 1;
    }
}

ScoreRow row_of(const ContestState& state, const std::string& team_id, const Viewpoint& viewpoint) {
    ScoreRow row{team_id};
    for (const ContestProblem* problem : state.problems_in_order())
        row.cells.push_back(
            cell_of(tries_of(state, team_id, *problem, viewpoint), *problem, state.settings.scoring));
    row.total = total_of(row.cells, state.settings);
    return row;
}

Scoreboard scoreboard_of(const ContestState& state, const Viewpoint& viewpoint) {
    return Scorekeeper().scoreboard(state, viewpoint);
}

Scoreboard within_group(Scoreboard rows, const ContestState& state, const std::string& group_id) {
    std::erase_if(rows, [&](const ScoreRow& row) {
        return std::ranges::count(state.teams.at(row.team_id).group_ids, group_id) == 0;
    });
    give_ranks(rows, state.settings.scoring);
    return rows;
}

std::vector<RankChange> rank_changes(const Scoreboard& before, const Scoreboard& after, Scoring scoring) {
    std::map<std::string, const ScoreRow*> unmatched;
    for (const ScoreRow& row : before) unmatched.emplace(row.team_id, &row);
    std::vector<RankChange> changes;
    for (const ScoreRow& row : after) {
        const auto old = unmatched.extract(row.team_id);
        if (!old) {
            changes.push_back({row.team_id, std::nullopt, row});
        } else if (old.mapped()->rank != row.rank ||
                   std::is_neq(compare_totals(old.mapped()->total, row.total, scoring))) {
            changes.push_back({row.team_id, *old.mapped(), row});
        }
    }
    for (const auto& [id, row] : unmatched) changes.insert(changes.begin(), {id, *row, std::nullopt});
    return changes;
}

void Scorekeeper::notice(const Record& record, const ContestState& state) {
    const auto forget = [&](const std::string& team_id) {
        entries_.erase(team_id);
        gains_.erase(team_id);
    };
    if (const auto* judging = std::get_if<Judging>(&record)) {
        forget(state.submissions.at(judging->submission_id).team_id);
    } else if (const auto* submission = std::get_if<ContestSubmission>(&record)) {
        forget(submission->team_id);
    } else if (const auto* team = std::get_if<Team>(&record)) {
        forget(team->id);
    } else if (const auto* participation = std::get_if<Participation>(&record)) {
        forget(participation->id);
    } else if (std::holds_alternative<ContestSettings>(record) ||
               std::holds_alternative<ContestProblem>(record)) {
        entries_.clear();
        gains_.clear();
    }
}

std::optional<Rational> Scorekeeper::score_raised_by(const ContestState& state,
                                                     const ContestSubmission& submission) {
    const auto [entry, is_new] = gains_.try_emplace(submission.team_id);
    ScoreGains& gains = entry->second;
    if (is_new) {
        for (const auto& [id, problem] : state.problems)
            cell_of(tries_of(state, submission.team_id, problem, {}), problem, state.settings.scoring,
                    &gains);
    }
    const auto found = gains.find(submission.id);
    return found == gains.end() ? std::nullopt : std::optional(found->second);
}

Scoreboard Scorekeeper::scoreboard(const ContestState& state, const Viewpoint& viewpoint) {
    if (std::exchange(viewpoint_, viewpoint) != viewpoint) entries_.clear();
    std::vector<const Entry*> order;
    for (const auto& [id, team] : state.teams) {
        if (!team.is_ranked() && id != viewpoint.virtual_team_id) continue;
        auto entry = entries_.find(id);
        if (entry == entries_.end())
            entry = entries_.emplace(id, Entry{row_of(state, id, viewpoint), sort_key(team.name)}).first;
        order.push_back(&entry->second);
    }
    std::ranges::stable_sort(order, [&](const Entry* left, const Entry* right) {
        const auto by_total = compare_totals(left->row.total, right->row.total, state.settings.scoring);
        return std::is_eq(by_total) ? left->name_order < right->name_order : std::is_lt(by_total);
    });
    Scoreboard rows;
    rows.reserve(order.size());
    for (const Entry* entry : order) rows.push_back(entry->row);
    give_ranks(rows, state.settings.scoring);
    const std::size_t problem_count = state.problems_in_order().size();
    for (std::size_t problem = 0; problem < problem_count; ++problem) mark_first_solves(rows, problem);
    return rows;
}

}  // namespace grader::contest
