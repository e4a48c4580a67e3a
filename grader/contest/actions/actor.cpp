#include "contest/actions/actor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "contest/actions/results.hpp"

namespace grader::contest {
namespace {

constexpr std::size_t max_quoted_changes = 3;
constexpr std::size_t max_listed_ranks = 6;

Scoreboard scoreboard_after(const Transaction& transaction) {
    ContestState after;
    after.settings = transaction.state.settings;
    after.problems = transaction.state.problems;
    after.teams = transaction.state.teams;
    after.judgings = transaction.state.judgings;
    after.schedule = transaction.state.schedule;
    after.participations = transaction.state.participations;
    for (const auto& [id, submission] : transaction.state.submissions) after.put(submission);
    for (const Record& record : transaction.put) after.put(record);
    return scoreboard_of(after, {});
}

std::string rank_change_text(const ContestState& state, const RankChange& change) {
    const auto standing = [&](const std::optional<ScoreRow>& row) {
        return row ? fmt::format("rank {} ({})", row->rank, total_text(row->total, state.settings.scoring))
                   : "not ranked";
    };
    return fmt::format("{}: {} → {}.", state.teams.at(change.team_id).name, standing(change.before),
                       standing(change.after));
}

/// Returns a digest of the changes that a confirmation covers. During the contest, ranks and totals move with
/// each verdict, so the digest covers only what each team would gain or lose. After the end, it covers the
/// ranks too.
Digest basis_of(const Transaction& transaction, const std::vector<RankChange>& changes) {
    const bool has_ended = transaction.state.schedule.phase(transaction.now) == Phase::ended;
    std::map<std::string, std::string> by_team;
    for (const RankChange& change : changes) {
        if (has_ended) {
            by_team[change.team_id] = rank_change_text(transaction.state, change);
        } else if (change.before && change.after && change.before->total != change.after->total) {
            const Total& old = change.before->total;
            const Total& total = change.after->total;
            by_team[change.team_id] =
                fmt::format("{} {} {}", total.solved - old.solved, (total.penalty - old.penalty).count(),
                            (total.score - old.score).to_string());
        }
    }
    Digest digest;
    for (const auto& [team_id, text] : by_team) digest = Digest::of_parts(digest, team_id, text);
    return digest;
}

Words rank_effects(const ContestState& state, const std::vector<RankChange>& changes) {
    Words effects;
    for (const RankChange& change : std::span(changes).first(std::min(changes.size(), max_listed_ranks)))
        effects.push_back(rank_change_text(state, change));
    if (changes.size() > effects.size())
        effects.push_back("Ranks or totals change for " +
                          count_of(changes.size() - effects.size(), "more team") + ".");
    return effects;
}

}  // namespace

void refuse_if_stale(const Transaction& transaction, const Actor& actor, const std::string& subject) {
    if (!actor.seen) return;
    const std::vector<AuditEntry> entries = transaction.store.audit_since(*actor.seen, subject);
    if (entries.empty()) return;
    Words changes;
    for (const AuditEntry& entry : std::span(entries).last(std::min(entries.size(), max_quoted_changes)))
        changes.push_back(entry.who + " " + printable_line(abridged(entry.action, 200)));
    throw Conflict("Nothing was done, because meanwhile " + join(changes, ", and ") +
                   ". Look at the page again, and repeat this if you still want it.");
}

void require_confirmation(const Transaction& transaction, const Actor& actor, Question question) {
    if (!actor.seen) return;
    const std::vector<RankChange> changes =
        rank_changes(scoreboard_of(transaction.state, {}), scoreboard_after(transaction),
                     transaction.state.settings.scoring);
    std::string token =
        Digest::of_parts(question.title, question.basis.value_or(join(question.effects, "\n")),
                         basis_of(transaction, changes))
            .hex();
    if (actor.confirmed == token) return;
    if (!actor.confirmed.empty())
        question.title = "The effect has changed since you were asked. " + question.title;
    std::ranges::move(rank_effects(transaction.state, changes), std::back_inserter(question.effects));
    throw NeedsConfirmation(std::move(question), std::move(token));
}

}  // namespace grader::contest
