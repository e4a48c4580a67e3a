#include <fmt/core.h>

#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "judge/reports/page.hpp"
#include "server/pages/assets.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

std::string board_caption(const Reading& reading, bool is_full) {
    const Schedule& schedule = reading->schedule;
    if (schedule.is_frozen(reading.now)) {
        return is_full ? "The public scoreboard is frozen. This one is not, so keep it from the teams."
                       : fmt::format("Frozen: what was submitted from {} on is shown as pending.",
                                     format_span(schedule.hidden_from(reading.now).value()));
    }
    return schedule.finalised ? "These results are final." : "";
}

View board_view(Visit& visit, LiveBoard& board, const std::string& name) {
    const bool is_full = &board == &visit.site.full_board;
    const std::string group_id = visit.query("group");
    View view{name, is_full ? "Jury scoreboard" : "Scoreboard"};
    view.appended = visit.needs_kept_parts() ? board.markup(group_id)
                                             : http::chunk_of(R"(<div id="board" data-keep></div>)");
    const Reading reading = visit.service.ledger.read();
    std::string groups;
    const auto add_group = [&](const std::string& id, const std::string& text) {
        groups += fmt::format(R"(<a href="?group={}"{}>{}</a>)", id,
                              id == group_id ? R"( aria-current="page")" : "", escape_html(text));
    };
    if (!reading->groups.empty()) add_group("", "All teams");
    for (const auto& [id, group] : reading->groups) add_group(id, group.name);
    const TeamGroup* group = reading->groups.get(group_id);
    view.values = {{"groups", groups},
                   {"group", group != nullptr ? group->name : ""},
                   {"group_id", group != nullptr ? group->id : ""},
                   {"caption", board_caption(reading, is_full)},
                   {"is_full", is_full},
                   {"has_reveal", may_see_reveal(visit.viewer(), reading->schedule, reading.now) &&
                                      reading->schedule.freeze_duration > Span::zero()}};
    return view;
}

}  // namespace

Answer scoreboard_page(Visit& visit) {
    return board_view(visit, visit.site.public_board, "scoreboard");
}

Answer full_scoreboard_page(Visit& visit) {
    return board_view(visit, visit.site.full_board, "scoreboard");
}

Answer projector_page(Visit& visit) {
    View view = board_view(visit, visit.site.public_board, "projector");
    view.extras = {"projector.js"};
    view.is_bare = true;
    return view;
}

Answer results_table(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    // Without the mark, spreadsheets misread names that are not ASCII.
    return download_of(
        reading->settings.id + "-results.csv",
        http::chunk_of("\xef\xbb\xbf" +
                       results_csv(reading.state, visit.service.ledger.full_scoreboard(reading))));
}

Answer results_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const ContestSettings& settings = reading->settings;
    const Scoreboard rows = visit.service.ledger.full_scoreboard(reading);
    const BoardMarkup markup(visit.service, reading.state, {});
    const std::string name = settings.formal_name.empty() ? settings.name : settings.formal_name;
    const std::string body = render_part(
        "results",
        {{"contest", name},
         {"is_final", reading->schedule.finalised.has_value()},
         {"moment", shown_moment(reading.state, reading->schedule.finalised.value_or(reading.now))},
         {"table", markup.table(rows) + markup.foot(rows)}});
    return download_of(settings.id + "-results.html",
                       http::chunk_of(render_page({name + ": results", {body}, {own_asset("board.css")}})));
}

}  // namespace grader::web
