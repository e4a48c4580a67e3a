// The page holds the frozen scoreboard and every step from it to the result. Its edition is a digest of
// those, so the page loads itself again whenever a result changes.
#include <fmt/core.h>

#include "contest/actions/results.hpp"
#include "contest/rules/reveal.hpp"
#include "server/pages/handlers.hpp"

namespace grader::server::pages {
namespace {

std::string steps_markup(const std::vector<contest::RevealStep>& steps, const ScoreboardMarkup& board) {
    std::string markup;
    for (const auto& [team_id, row, cell] : steps) {
        const RowMarkup parts = row ? board.row(*row) : RowMarkup();
        markup +=
            fmt::format(R"(<template data-team="{}" data-from-end="{}">{}{}</template>)",
                        escape_html(team_id), row ? row->cells.size() - cell : 0, parts.start, parts.end);
    }
    return markup;
}

/// Why the reveal's last step is not the result yet. Empty if it is.
std::string why_unsettled(const contest::ContestState& state, const contest::Viewer& viewer,
                          const contest::Scoreboard& full) {
    std::size_t pending = 0;
    for (const contest::ScoreRow& row : full) {
        for (const contest::Cell& cell : row.cells) pending += static_cast<std::size_t>(cell.pending);
    }
    if (pending > 0) return "The jury still has " + count_of(pending, "submission") + " to judge.";
    return contest::is_jury(viewer) && state.open_rejudge() != nullptr ? "A rejudge is open." : "";
}

}  // namespace

HandlerResult reveal_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Schedule& schedule = read_view->schedule;
    if (!contest::may_see_reveal(context.viewer(), schedule, read_view.now))
        throw contest::Forbidden(
            "The reveal opens to the jury when the contest ends, and to everyone after the thaw.");
    contest::Scoreboard frozen =
        contest::scoreboard_of(read_view.state, {schedule.duration - schedule.freeze_duration});
    contest::Scoreboard full = context.repository.full_scoreboard(read_view);
    if (const std::string id = context.query("group"); !id.empty()) {
        contest::existing(read_view->groups, id, "group");
        frozen = contest::within_group(std::move(frozen), read_view.state, id);
        full = contest::within_group(std::move(full), read_view.state, id);
    }
    const ScoreboardMarkup board(context.service.problem_store, read_view.state, {});
    const std::string content =
        fmt::format(R"(<table class="board">{}</table>{})", board.table(frozen),
                    steps_markup(contest::reveal_steps(frozen, full, read_view.state), board));
    View view{"reveal", "Reveal", {{"unsettled", why_unsettled(read_view.state, context.viewer(), full)}}};
    view.appended = http::chunk_of(
        fmt::format(R"(<div id="board" data-keep data-view="{}" data-edition="{}">{}</div>)",
                    contest::is_jury(context.viewer()) ? "jury" : "public",
                    Digest::of(content).hex().substr(0, 12), context.needs_kept_parts() ? content : ""));
    view.extras = {"reveal.js"};
    view.is_bare = true;
    return view;
}

}  // namespace grader::server::pages
