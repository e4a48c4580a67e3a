#include <fmt/core.h>

#include "contest/actions/control.hpp"
#include "contest/actions/overriding.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/routes.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_previewed_rows = 1000;

json::object rejudge_values(const ContestState& state, const Rejudge& rejudge) {
    return {{"id", rejudge.id},
            {"time", shown_moment(state, rejudge.time)},
            {"description", rejudge.description},
            {"state", rejudge_state_word(rejudge)},
            {"is_open", rejudge.state == RejudgeState::open},
            {"is_cancelled", rejudge.state == RejudgeState::cancelled},
            {"may_take_back",
             rejudge.state == RejudgeState::applied && !rejudge.is_taken_back && !state.schedule.finalised}};
}

void add_report(json::object& values, const Service& service, const ContestState& state,
                const RejudgeReport& report) {
    json::array differences;
    for (const auto& [submission, before, after] : report.differences) {
        if (differences.size() == most_previewed_rows) break;
        json::object row = submission_values(service, state, *submission, true);
        row["before"] = verdict_values(state, *before, true);
        row["after"] = verdict_values(state, *after, true);
        row["judging"] = after->id;
        differences.push_back(std::move(row));
    }
    values["total"] = report.total;
    values["finished"] = report.finished;
    values["is_finished"] = report.finished == report.total;
    values["failed"] = json::array(report.failed.begin(), report.failed.end());
    values["has_failed"] = !report.failed.empty();
    values["changed"] = differences.empty() ? "" : count_of(report.differences.size(), "result");
    values["differences"] = std::move(differences);
}

json::array rank_change_values(const ContestState& state, Serial rejudge_id) {
    const Scoring scoring = state.settings.scoring;
    json::array moves;
    for (const auto& [team_id, before, after] :
         rank_changes(scoreboard_of(state, {}), scoreboard_of(state, {.rejudge_id = rejudge_id}), scoring)) {
        moves.push_back({{"team", state.teams.at(team_id).name},
                         {"old_rank", before.value().rank},
                         {"new_rank", after.value().rank},
                         {"old_total", total_text(before->total, scoring)},
                         {"new_total", total_text(after->total, scoring)}});
    }
    return moves;
}

}  // namespace

Answer rejudges_page(Visit& visit) {
    const SubmissionFilter filter = filter_in(visit.request.query);
    const Reading reading = visit.service.ledger.read();
    json::array rows;
    for (auto entry = reading->rejudges.rbegin(); entry != reading->rejudges.rend(); ++entry)
        rows.push_back(rejudge_values(reading.state, entry->second));
    return View{
        "rejudges",
        "Rejudges",
        {{"filter", visit.needs_kept_parts() ? filter_markup(visit.service, reading.state, filter) : ""},
         {"has_rows", !rows.empty()},
         {"rows", std::move(rows)}}};
}

Answer rejudge_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Rejudge& rejudge = existing(reading->rejudges, visit.serial(), "rejudge");
    View view{"rejudge", fmt::format("Rejudge {}", rejudge.id), rejudge_values(reading.state, rejudge)};
    add_report(view.values, visit.service, reading.state, report_on_rejudge(reading.state, rejudge));
    if (rejudge.state != RejudgeState::open) return view;
    json::array moves = rank_change_values(reading.state, rejudge.id);
    view.values["has_moves"] = !moves.empty();
    view.values["moves"] = std::move(moves);
    return view;
}

Answer take_rejudge(Visit& visit) {
    return Redirect{fmt::format("/admin/rejudge/{}",
                                start_rejudge(visit.service, visit.viewer(), filter_in(visit.form.fields)))};
}

Answer decide_on_rejudge(Visit& visit) {
    const std::string action = visit.form.text("action");
    const auto decide = action == "apply"       ? apply_rejudge
                        : action == "cancel"    ? cancel_rejudge
                        : action == "take_back" ? take_rejudge_back
                                                : nullptr;
    if (decide == nullptr) throw Refusal("There is no such action.");
    decide(visit.service, visit.actor(), visit.serial());
    return Redirect{
        fmt::format("/admin/rejudge/{}", visit.serial()),
        fmt::format("Rejudge {} is {}.", visit.serial(),
                    rejudge_state_word(visit.service.ledger.read()->rejudges.at(visit.serial())))};
}

Answer take_override(Visit& visit) {
    override_verdict(visit.service, visit.actor(), visit.serial(), visit.form.text("verdict"),
                     visit.form.text("score"), visit.form.text("reason"));
    return Redirect{fmt::format("/jury/submission/{}", visit.serial()), "The verdict is changed."};
}

Answer take_a_verdict_back(Visit& visit) {
    take_verdict_back(visit.service, visit.actor(), visit.serial());
    return Redirect{fmt::format("/jury/submission/{}", visit.serial()), "The earlier verdict counts again."};
}

}  // namespace grader::web
