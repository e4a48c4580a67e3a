#include "contest/actions/schedule_change.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"

namespace grader::contest {
namespace {

/// Describes a change of phase. The text is empty if the phase stays the same.
std::string phase_effect(Phase before, Phase after) {
    if (before == after) return "";
    if (before == Phase::before) return "The contest starts at once, and everyone sees the problems.";
    if (after == Phase::before)
        return "The contest goes back to before its start, and the problems are hidden again.";
    if (after == Phase::ended) return "The contest ends at once, and no later submission counts.";
    if (after == Phase::paused) return "The clock stops, and nobody can submit.";
    return before == Phase::ended ? "The contest has ended, and this opens it again."
                                  : "The clock runs again, and teams can submit.";
}

std::string freeze_effect(const Schedule& before, const Schedule& after, Timestamp now) {
    const auto beginning = [&](const Schedule& schedule) {
        return schedule.moment_of(schedule.hidden_from(now).value());
    };
    if (before.is_frozen(now) == after.is_frozen(now))
        return before.is_frozen(now) && beginning(before) < beginning(after)
                   ? "Everyone sees the results up to " + format_span(checked_value(after.hidden_from(now))) +
                         "."
                   : "";
    return after.is_frozen(now)
               ? "The scoreboard freezes at once."
               : "Everyone sees the results that are frozen now. They cannot be hidden again.";
}

/// Returns the clock's figures with their names, as the Control page shows them.
std::vector<std::pair<const char*, std::string>> figures_of(const ContestState& state,
                                                            const Schedule& schedule, Timestamp now) {
    const auto shown = [&](const std::optional<Timestamp>& moment) {
        return moment ? shown_time(state, *moment) : "not set";
    };
    const Milliseconds used = std::clamp(schedule.contest_time(now), Milliseconds::zero(), schedule.duration);
    return {{"Start", shown(schedule.start)},
            {"End", shown(schedule.moment_of(schedule.duration))},
            {"Length", format_span(schedule.duration)},
            {"Time left", format_span(schedule.duration - used)},
            {"Freeze", schedule.freeze_duration > Milliseconds::zero()
                           ? "the last " + format_span(schedule.freeze_duration)
                           : "none"},
            {"Thaw", shown(schedule.thawed)}};
}

/// Finalising cannot be taken back, so its confirmation is valid only for exactly the results that were
/// shown.
void add_final_results(Question& question, const ContestState& state) {
    constexpr std::size_t listed_teams = 3;
    const Scoreboard board = scoreboard_of(state, {});
    for (const ScoreRow& row : std::span(board).first(std::min(board.size(), listed_teams)))
        question.effects.push_back(fmt::format("Rank {}: {}, with {}.", row.rank,
                                               state.teams.at(row.team_id).name,
                                               total_text(row.total, state.settings.scoring)));
    question.basis = results_csv(state, board);
}

void add_effects(Question& question, const Transaction& transaction, const Schedule& after) {
    const Schedule& before = transaction.state.schedule;
    Words effects = {phase_effect(before.phase(transaction.now), after.phase(transaction.now)),
                     freeze_effect(before, after, transaction.now)};
    // The displayed times advance while the admin reads them, so the confirmation depends only on the changes
    // of phase and freeze.
    question.basis = effects.front() +
                     std::to_string(before.is_frozen(transaction.now) != after.is_frozen(transaction.now));
    const auto is_virtual = [](const auto& entry) { return entry.second.is_virtual; };
    if (after.phase(transaction.now) != Phase::ended &&
        std::ranges::any_of(transaction.state.participations, is_virtual))
        effects.emplace_back("Teams that have begun a virtual run have seen the problems already.");
    std::erase(effects, "");
    const auto old_figures = figures_of(transaction.state, before, transaction.now);
    const auto new_figures = figures_of(transaction.state, after, transaction.now);
    for (std::size_t index = 0; index < old_figures.size(); ++index) {
        const auto& [name, old] = old_figures[index];
        if (old != new_figures[index].second)
            effects.push_back(fmt::format("{}: {} → {}.", name, old, new_figures[index].second));
    }
    question.effects.insert(question.effects.begin(), effects.begin(), effects.end());
}

bool can_be_taken_back(const Schedule& before, const Schedule& after) {
    // Taking a change back clears `previous`, and so does a new start. So a changed `previous` indicates one
    // of those two, which cannot be taken back.
    return after.lengths() != before.lengths() && after.previous == before.previous;
}

}  // namespace

void refuse_if_archived(const Transaction& transaction, const Schedule& wanted) {
    if ((wanted.phase(transaction.now) != Phase::ended || wanted.is_frozen(transaction.now)) &&
        !transaction.store.audit_since(0, archive_subject).empty())
        throw RuleViolation(
            "The archive shows this contest's tests and editorials, so it cannot be opened again. Add a new "
            "contest.");
}

std::string change_schedule(Repository& repository, const Actor& admin, Question question,
                            const std::function<std::string(Schedule&, Transaction&)>& step,
                            ScheduleCause cause) {
    std::string words;
    repository.change([&](Transaction& transaction) {
        refuse_if_stale(transaction, admin, clock_subject);
        const Schedule& before = transaction.state.schedule;
        Schedule schedule = before;
        words = step(schedule, transaction);
        refuse_if_archived(transaction, schedule);
        if (admin.seen && schedule == before) throw RuleViolation("That would change nothing.");
        transaction.note(admin.username, words, clock_subject);
        if (cause == ScheduleCause::admin && can_be_taken_back(before, schedule))
            schedule.previous = before.lengths();
        add_effects(question, transaction, schedule);
        if (schedule.finalised != before.finalised) add_final_results(question, transaction.state);
        transaction.put.emplace_back(std::move(schedule));
        require_confirmation(transaction, admin, question);
    });
    return "You " + words + ".";
}

}  // namespace grader::contest
