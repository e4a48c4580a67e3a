#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/overriding.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t max_previewed_rows = 1000;

json::object rejudge_values(const contest::ContestState& state, const contest::Rejudge& rejudge) {
    return {{"id", rejudge.id},
            {"time", contest::shown_time(state, rejudge.time)},
            {"description", rejudge.description},
            {"state", contest::rejudge_state_word(rejudge)},
            {"is_open", rejudge.state == contest::RejudgeState::open},
            {"is_cancelled", rejudge.state == contest::RejudgeState::cancelled},
            {"may_take_back", rejudge.state == contest::RejudgeState::applied && !rejudge.is_taken_back &&
                                  !state.schedule.finalised}};
}

void add_report(json::object& values, const contest::ContestLanguages& languages,
                const contest::ContestState& state, const contest::RejudgeReport& report) {
    json::array differences;
    for (const auto& [submission, before, after] : report.differences) {
        if (differences.size() == max_previewed_rows) break;
        json::object row = submission_values(languages, state, *submission, true);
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

json::array rank_change_values(const contest::ContestState& state, contest::Id rejudge_id) {
    const contest::Scoring scoring = state.settings.scoring;
    json::array moves;
    for (const auto& [team_id, before, after] :
         contest::rank_changes(contest::scoreboard_of(state, {}),
                               contest::scoreboard_of(state, {.rejudge_id = rejudge_id}), scoring)) {
        moves.push_back({{"team", state.teams.at(team_id).name},
                         {"old_rank", checked_value(before).rank},
                         {"new_rank", checked_value(after).rank},
                         {"old_total", contest::total_text(checked_value(before).total, scoring)},
                         {"new_total", contest::total_text(checked_value(after).total, scoring)}});
    }
    return moves;
}

}  // namespace

HandlerResult rejudges_page(RequestContext& context) {
    const contest::SubmissionFilter filter = filter_in(context.request.query);
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    for (auto entry = read_view->rejudges.rbegin(); entry != read_view->rejudges.rend(); ++entry)
        rows.push_back(rejudge_values(read_view.state, entry->second));
    return View{"rejudges",
                "Rejudges",
                {{"filter",
                  context.needs_kept_parts() ? filter_markup(context.service, read_view.state, filter) : ""},
                 {"has_rows", !rows.empty()},
                 {"rows", std::move(rows)}}};
}

HandlerResult rejudge_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Rejudge& rejudge =
        contest::existing(read_view->rejudges, context.id_argument(), "rejudge");
    View view{"rejudge", fmt::format("Rejudge {}", rejudge.id), rejudge_values(read_view.state, rejudge)};
    add_report(view.values, context.service.languages, read_view.state,
               contest::report_on_rejudge(read_view.state, rejudge));
    if (rejudge.state != contest::RejudgeState::open) return view;
    json::array moves = rank_change_values(read_view.state, rejudge.id);
    view.values["has_moves"] = !moves.empty();
    view.values["moves"] = std::move(moves);
    return view;
}

HandlerResult post_rejudge(RequestContext& context) {
    return Redirect{fmt::format("/admin/rejudge/{}", contest::start_rejudge(context.service, context.viewer(),
                                                                            filter_in(context.form.fields)))};
}

HandlerResult post_rejudge_decision(RequestContext& context) {
    const std::string action = context.form.text("action");
    if (action == "apply") {
        contest::apply_rejudge(context.repository, context.actor(), context.id_argument());
    } else if (action == "cancel") {
        contest::cancel_rejudge(context.repository, context.service.queue, context.actor(),
                                context.id_argument());
    } else if (action == "take_back") {
        contest::take_rejudge_back(context.repository, context.actor(), context.id_argument());
    } else {
        throw contest::RuleViolation("There is no such action.");
    }
    return Redirect{fmt::format("/admin/rejudge/{}", context.id_argument()),
                    fmt::format("Rejudge {} is {}.", context.id_argument(),
                                contest::rejudge_state_word(
                                    context.repository.read()->rejudges.at(context.id_argument())))};
}

HandlerResult post_override(RequestContext& context) {
    contest::override_verdict(context.repository, context.actor(), context.id_argument(),
                              context.form.text("verdict"), context.form.text("score"),
                              context.form.text("reason"));
    return Redirect{fmt::format("/jury/submission/{}", context.id_argument()), "The verdict is changed."};
}

HandlerResult post_earlier_verdict(RequestContext& context) {
    contest::take_verdict_back(context.repository, context.actor(), context.id_argument());
    return Redirect{fmt::format("/jury/submission/{}", context.id_argument()),
                    "The earlier verdict counts again."};
}

}  // namespace grader::server::pages
