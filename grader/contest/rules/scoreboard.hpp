// This file computes the scoreboard by ICPC or IOI rules, which docs/commands/serve.md states.
#pragma once

#include <span>

#include "contest/rules/state.hpp"

namespace grader::contest {

/// A Viewpoint says which results a scoreboard counts.
struct Viewpoint {
    /// Submissions from this contest time on count as pending.
    std::optional<Milliseconds> hidden_from{};
    /// The scoreboard is computed as if this rejudge were applied. 0 stands for no rejudge.
    Id rejudge_id = 0;

    bool operator==(const Viewpoint&) const = default;
};

/// An Arrival is a submission's contest time and its id. Arrivals sort in the order of submission.
using Arrival = std::pair<Milliseconds, Id>;

/// A Cell holds one team's results on one problem.
struct Cell {
    /// This count covers the judged submissions up to and including the solution, except for compile errors.
    int judged = 0;
    int pending = 0;
    /// The submission with this arrival solved the problem. Under IOI scoring, it completed the full score.
    std::optional<Arrival> solved{};
    bool is_first = false;
    std::optional<Arrival> first_pending{};
    Rational score{};
    /// The time is that of the solution, or under IOI scoring of the last gain in score. It is rounded down
    /// to whole minutes.
    Milliseconds time{};

    bool operator==(const Cell&) const = default;
};

struct Total {
    int solved = 0;
    Milliseconds penalty{};
    Milliseconds last_time{};
    /// The score is rounded to six decimals, so that teams whose scores look equal are tied.
    Rational score{};

    bool operator==(const Total&) const = default;
};

struct ScoreRow {
    std::string team_id;
    std::size_t rank = 0;
    Total total{};
    /// The cells are in the order of ContestState::problems_in_order().
    std::vector<Cell> cells{};

    bool operator==(const ScoreRow&) const = default;
};

/// A Scoreboard lists the ranked teams, best first. Tied teams are ordered by name.
using Scoreboard = std::vector<ScoreRow>;

Total total_of(std::span<const Cell> cells, const ContestSettings& settings);
/// Compares two totals. The better total is the lesser, so that sorting puts it first.
std::strong_ordering compare_totals(const Total& left, const Total& right, Scoring scoring);
/// Returns the row of any team, even a hidden or disqualified one. The row has no rank and no first solves.
ScoreRow row_of(const ContestState& state, const std::string& team_id, const Viewpoint& viewpoint);
Scoreboard scoreboard_of(const ContestState& state, const Viewpoint& viewpoint);
/// Returns the rows of the teams in one group, ranked among themselves.
Scoreboard within_group(Scoreboard rows, const ContestState& state, const std::string& group_id);

/// A RankChange describes a team whose rank or total differs between two scoreboards. `before` or `after` is
/// unset if the team is not on that scoreboard.
struct RankChange {
    std::string team_id;
    std::optional<ScoreRow> before;
    std::optional<ScoreRow> after;
};

/// Returns the changes between two scoreboards. Teams that leave the scoreboard come first, and the others
/// follow in their new order.
std::vector<RankChange> rank_changes(const Scoreboard& before, const Scoreboard& after, Scoring scoring);

/// ScoreGains maps each submission that raised its team's score on a problem to the new score.
using ScoreGains = std::map<Id, Rational>;

/// A Scorekeeper gives the same result as scoreboard_of(), but recomputes only the rows that may have
/// changed.
class Scorekeeper {
public:
    /// Forgets the rows that `record` affects. Call it after each record is put into the state or removed.
    void notice(const Record& record, const ContestState& state);
    Scoreboard scoreboard(const ContestState& state, const Viewpoint& viewpoint);
    /// Under IOI scoring, returns the team's score on the problem from this submission and the earlier
    /// submissions together. Returns nothing if this submission did not raise the score.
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
