// The scoreboard, by ICPC or IOI rules. docs/commands/serve.md states them.
#pragma once

#include <span>

#include "contest/rules/state.hpp"

namespace grader::contest {

/// Which results a scoreboard counts.
struct Viewpoint {
    /// Submissions from this contest time on count as pending.
    std::optional<Milliseconds> hidden_from{};
    /// As if this rejudge were applied.
    Id rejudge_id = 0;

    bool operator==(const Viewpoint&) const = default;
};

/// Orders submissions by their arrival.
using Arrival = std::pair<Milliseconds, Id>;

/// One team on one problem.
struct Cell {
    /// Those up to the solution, and without compile errors.
    int judged = 0;
    int pending = 0;
    /// Under IOI scoring, the submission that completed the full score.
    std::optional<Arrival> solved{};
    bool is_first = false;
    std::optional<Arrival> first_pending{};
    Rational score{};
    /// Of the solution, or of the last gain in score; floored to minutes.
    Milliseconds time{};

    bool operator==(const Cell&) const = default;
};

struct Total {
    int solved = 0;
    Milliseconds penalty{};
    Milliseconds last_time{};
    /// Rounded to six decimals, so that what looks like a tie is one.
    Rational score{};

    bool operator==(const Total&) const = default;
};

struct ScoreRow {
    std::string team_id;
    std::size_t rank = 0;
    Total total{};
    /// In the problems' order.
    std::vector<Cell> cells{};

    bool operator==(const ScoreRow&) const = default;
};

/// The ranked teams, best first, and by name where they tie.
using Scoreboard = std::vector<ScoreRow>;

Total total_of(std::span<const Cell> cells, const ContestSettings& settings);
/// Less is better.
std::strong_ordering compare_totals(const Total& left, const Total& right, Scoring scoring);
/// For any team, ranked or not. It has no rank, and marks no first solve.
ScoreRow row_of(const ContestState& state, const std::string& team_id, const Viewpoint& viewpoint);
Scoreboard scoreboard_of(const ContestState& state, const Viewpoint& viewpoint);
/// With only the teams of one group, ranked among themselves.
Scoreboard within_group(Scoreboard rows, const ContestState& state, const std::string& group_id);

/// A team whose rank or total differs between two scoreboards. It has no row where it is not ranked.
struct RankChange {
    std::string team_id;
    std::optional<ScoreRow> before;
    std::optional<ScoreRow> after;
};

/// The teams that leave the scoreboard come first, and the others in their new order.
std::vector<RankChange> rank_changes(const Scoreboard& before, const Scoreboard& after, Scoring scoring);

/// For each submission that raised its team's score on a problem, the score that it raised it to.
using ScoreGains = std::map<Id, Rational>;

/// Gives what scoreboard_of() does, and works out only the rows that may have changed.
class Scorekeeper {
public:
    /// To be called for each record that is put into the state or removed, afterwards.
    void notice(const Record& record, const ContestState& state);
    Scoreboard scoreboard(const ContestState& state, const Viewpoint& viewpoint);
    /// Under IOI scoring, the team's score on the problem with this submission and the earlier ones. Nothing
    /// if the earlier ones alone give as much.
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
