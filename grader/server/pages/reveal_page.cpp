// The page holds the frozen scoreboard and every step from it to the result. Its edition is a digest of
// those, so the page loads itself again whenever a result changes.
#include <fmt/core.h>

#include "contest/actions/results.hpp"
#include "contest/rules/reveal.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

std::string steps_markup(const std::vector<RevealStep>& steps, const BoardMarkup& board) {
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
std::string why_unsettled(const ContestState& state, const Viewer& viewer, const Scoreboard& full) {
    std::size_t pending = 0;
    for (const ScoreRow& row : full) {
        for (const Cell& cell : row.cells) pending += static_cast<std::size_t>(cell.pending);
    }
    if (pending > 0) return "The jury still has " + count_of(pending, "submission") + " to judge.";
    return is_jury(viewer) && state.open_rejudge() != nullptr ? "A rejudge is open." : "";
}

}  // namespace

Answer reveal_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Schedule& schedule = reading->schedule;
    if (!may_see_reveal(visit.viewer(), schedule, reading.now))
        throw Forbidden(
            "The reveal opens to the jury when the contest ends, and to everyone after the thaw.");
    Scoreboard frozen = scoreboard_of(reading.state, {schedule.duration - schedule.freeze_duration});
    Scoreboard full = visit.service.ledger.full_scoreboard(reading);
    if (const std::string id = visit.query("group"); !id.empty()) {
        existing(reading->groups, id, "group");
        frozen = within_group(std::move(frozen), reading.state, id);
        full = within_group(std::move(full), reading.state, id);
    }
    const BoardMarkup board(visit.service, reading.state, {});
    const std::string content = fmt::format(R"(<table class="board">{}</table>{})", board.table(frozen),
                                            steps_markup(reveal_steps(frozen, full, reading.state), board));
    View view{"reveal", "Reveal", {{"unsettled", why_unsettled(reading.state, visit.viewer(), full)}}};
    view.appended = http::chunk_of(
        fmt::format(R"(<div id="board" data-keep data-view="{}" data-edition="{}">{}</div>)",
                    is_jury(visit.viewer()) ? "jury" : "public", Digest::of(content).hex().substr(0, 12),
                    visit.needs_kept_parts() ? content : ""));
    view.extras = {"reveal.js"};
    view.is_bare = true;
    return view;
}

}  // namespace grader::web
