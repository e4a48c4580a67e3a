#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "contest/rules/medals.hpp"
#include "contest/rules/participation.hpp"
#include "judge/reports/page.hpp"
#include "server/pages/assets.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"

namespace grader::server::pages {
namespace {

std::string scoreboard_caption(const contest::ReadView& read_view, bool is_full) {
    const contest::Schedule& schedule = read_view->schedule;
    if (schedule.is_frozen(read_view.now)) {
        return is_full
                   ? "The public scoreboard is frozen. This one is not, so keep it from the teams."
                   : fmt::format("Frozen: what was submitted from {} on is shown as pending.",
                                 contest::format_span(checked_value(schedule.hidden_from(read_view.now))));
    }
    return schedule.finalised ? "These results are final." : "";
}

/// Lists the winners of each medal.
json::array medal_winners(const contest::ContestState& state, const contest::Scoreboard& rows) {
    constexpr std::array titles = {"Gold", "Silver", "Bronze"};
    const contest::MedalCounts counts = contest::medals_of(state);
    json::array medals;
    for (std::size_t medal = 0; medal < counts.size() && state.settings.shows_medals; ++medal) {
        json::array teams;
        for (const contest::ScoreRow& row : rows) {
            if (contest::medal_of(counts, row) == medal) teams.emplace_back(state.teams.at(row.team_id).name);
        }
        if (!teams.empty())
            medals.push_back({{"kind", contest::medal_names.at(medal)},
                              {"title", titles.at(medal)},
                              {"teams", std::move(teams)}});
    }
    return medals;
}

/// Medals are shown once the contest has ended and no result is hidden.
std::string medals_markup(const RequestContext& context, const contest::ReadView& read_view) {
    if (!read_view->settings.shows_medals || !contest::may_see_reveal({}, read_view->schedule, read_view.now))
        return "";
    return render_part(
        "medals",
        {{"medals", medal_winners(read_view.state, context.repository.public_scoreboard(read_view))}});
}

View scoreboard_view(RequestContext& context, LiveScoreboard& board, const std::string& name) {
    const bool is_full = &board == &context.hosted.full_scoreboard;
    const std::string group_id = context.query("group");
    View view{name, is_full ? "Jury scoreboard" : "Scoreboard"};
    if (context.needs_kept_parts()) view.appended = board.markup(group_id);
    const contest::ReadView read_view = context.repository.read();
    json::array groups;
    const auto add_group = [&](const std::string& id, const std::string& text) {
        groups.push_back({{"id", id}, {"text", text}, {"is_current", id == group_id}});
    };
    if (!read_view->groups.empty()) add_group("", "All teams");
    for (const auto& [id, group] : read_view->groups) add_group(id, group.name);
    const contest::TeamGroup* group = read_view->groups.get(group_id);
    const contest::Participation* own = read_view->participations.get(context.viewer().team_id);
    view.values = {
        {"has_groups", !groups.empty()},
        {"groups", std::move(groups)},
        {"is_kept", !context.needs_kept_parts()},
        {"group", group != nullptr ? group->name : ""},
        {"group_id", group != nullptr ? group->id : ""},
        {"caption", scoreboard_caption(read_view, is_full)},
        {"is_full", is_full},
        {"medals", medals_markup(context, read_view)},
        {"has_virtual", own != nullptr && own->is_virtual},
        {"has_reveal", contest::may_see_reveal(context.viewer(), read_view->schedule, read_view.now) &&
                           read_view->schedule.freeze_duration > contest::Milliseconds::zero()}};
    return view;
}

}  // namespace

HandlerResult scoreboard_page(RequestContext& context) {
    // The final scoreboard would tell a virtual participant which problems are easy.
    if (const contest::ReadView read_view = context.repository.read();
        read_view->schedule.phase(read_view.now) == contest::Phase::ended &&
        contest::own_time_left(read_view.state, context.viewer().team_id, read_view.now) >
            contest::Milliseconds::zero())
        return Redirect{"/virtual"};
    return scoreboard_view(context, context.hosted.public_scoreboard, "scoreboard");
}

HandlerResult full_scoreboard_page(RequestContext& context) {
    return scoreboard_view(context, context.hosted.full_scoreboard, "scoreboard");
}

HandlerResult projector_page(RequestContext& context) {
    View view = scoreboard_view(context, context.hosted.public_scoreboard, "projector");
    view.extras = {"projector.js"};
    view.is_bare = true;
    return view;
}

HandlerResult results_table(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    return spreadsheet_download(
        read_view->settings.id + "-results.csv",
        contest::results_csv(read_view.state, context.repository.full_scoreboard(read_view)));
}

HandlerResult results_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::ContestSettings& settings = read_view->settings;
    const contest::Scoreboard rows = context.repository.full_scoreboard(read_view);
    const ScoreboardMarkup markup(context.service.problem_store, read_view.state, {});
    const std::string name = settings.formal_name.empty() ? settings.name : settings.formal_name;
    const std::string body = render_part(
        "results", {{"contest", name},
                    {"is_final", read_view->schedule.finalised.has_value()},
                    {"moment", contest::shown_time(read_view.state,
                                                   read_view->schedule.finalised.value_or(read_view.now))},
                    {"medals", render_part("medals", {{"medals", medal_winners(read_view.state, rows)}})},
                    {"table", markup.table(rows) + markup.foot(rows)}});
    return download_of(
        settings.id + "-results.html",
        http::chunk_of(judge::render_page({name + ": results", {body}, {own_asset("scoreboard.css")}})));
}

}  // namespace grader::server::pages
