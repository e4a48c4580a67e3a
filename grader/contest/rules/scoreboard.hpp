// This file computes the scoreboard by ICPC or IOI rules, which docs/commands/serve.md states.
#pragma once

#include <span>

#include "contest/rules/state.hpp"

namespace grader::contest {

/// Selects the results that a scoreboard counts.
struct Viewpoint {
    /// Submissions at or after this contest time count as pending.
    std::optional<Milliseconds> hidden_from{};
    /// Unless this is 0, results count as if this rejudge were applied.
    Id rejudge_id = 0;
    /// Submissions after this time on their team's own clock are left out.
    std::optional<Milliseconds> until{};
    /// This team's virtual participation is ranked among the real teams.
    std::string virtual_team_id{};

    bool operator==(const Viewpoint&) const = default;
};

/// A submission's contest time and id, which together order submissions by arrival.
using Arrival = std::pair<Milliseconds, Id>;

/// One team's result on one problem.
struct Cell {
    /// The number of judged tries up to and including the accepted try, without compile errors.
    int judged = 0;
    int pending = 0;
    /// The submission that solved the problem. Under IOI scoring, that is the submission that completed the
    /// full score.
    std::optional<Arrival> solved{};
    bool is_first = false;
    std::optional<Arrival> first_pending{};
    Rational score{};
    /// The time of the solution, or of the last gain in score, rounded down to minutes.
    Milliseconds time{};

    bool operator==(const Cell&) const = default;
};

struct Total {
    int solved = 0;
    Milliseconds penalty{};
    Milliseconds last_time{};
    /// The score is rounded to six decimals, so that scores which look equal are a tie.
    Rational score{};

    bool operator==(const Total&) const = default;
};

struct ScoreRow {
    std::string team_id;
    std::size_t rank = 0;
    Total total{};
    /// The cells are in the order of the problems.
    std::vector<Cell> cells{};

    bool operator==(const ScoreRow&) const = default;
};

/// The ranked teams, best first. Teams that tie are sorted by name.
using Scoreboard = std::vector<ScoreRow>;

Total total_of(std::span<const Cell> cells, const ContestSettings& settings);
/// The better total compares as less.
std::strong_ordering compare_totals(const Total& left, const Total& right, Scoring scoring);
/// Returns the row of any team, even an unranked team. The row has no rank, and marks no first solve.
ScoreRow row_of(const ContestState& state, const std::string& team_id, const Viewpoint& viewpoint);
Scoreboard scoreboard_of(const ContestState& state, const Viewpoint& viewpoint);
/// Keeps only the teams of one group, and ranks them among themselves.
Scoreboard within_group(Scoreboard rows, const ContestState& state, const std::string& group_id);

/// A team whose rank or total differs between two scoreboards. A row is unset if the team is not ranked on
/// that scoreboard.
struct RankChange {
    std::string team_id;
    std::optional<ScoreRow> before;
    std::optional<ScoreRow> after;
};

/// The teams that leave the scoreboard come first, and then the other teams in their new order.
std::vector<RankChange> rank_changes(const Scoreboard& before, const Scoreboard& after, Scoring scoring);

/// Maps each submission that raised its team's score on a problem to the new score.
using ScoreGains = std::map<Id, Rational>;

/// Computes the same result as scoreboard_of(), but recomputes only the rows that may have changed.
class Scorekeeper {
public:
    /// Call this after each record is put into the state or removed from it.
    void notice(const Record& record, const ContestState& state);
    Scoreboard scoreboard(const ContestState& state, const Viewpoint& viewpoint);
    /// Under IOI scoring, returns the team's score on the problem from this submission and the earlier
    /// submissions. Returns nothing if this submission did not raise the score.
    std::optional<Rational> score_raised_by(const ContestState& state, const ContestSubmission& submission);

private:
    struct Entry {
        ScoreRow row;
        std::string name_order;
    };

    Viewpoint viewpoint_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, ScoreGains> gains_;
};

}  // namespace grader::contest
