// This file renders the reveal, which holds the frozen scoreboard and every step from there to the result.
// The value `edition` is a digest of that content, so the page reloads whenever a result changes.
#include "contest/actions/results.hpp"
#include "contest/rules/reveal.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/templates.hpp"

namespace grader::server::pages {
namespace {

json::array step_values(const std::vector<contest::RevealStep>& steps, const ScoreboardMarkup& board) {
    json::array values;
    for (const auto& [team_id, row, cell] : steps) {
        const RowMarkup parts = row ? board.row(*row) : RowMarkup();
        values.push_back({{"team_id", team_id},
                          {"from_end", row ? row->cells.size() - cell : 0},
                          {"row", parts.start + parts.end}});
    }
    return values;
}

/// Explains why the reveal's last step is not the final result yet. The text is empty if it is final.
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
        render_part("reveal_steps",
                    {{"table", board.table(frozen)},
                     {"steps", step_values(contest::reveal_steps(frozen, full, read_view.state), board)}});
    View view{"reveal",
              "Reveal",
              {{"unsettled", why_unsettled(read_view.state, context.viewer(), full)},
               {"view", contest::is_jury(context.viewer()) ? "jury" : "public"},
               {"edition", Digest::of(content).hex().substr(0, 12)},
               {"content", context.needs_kept_parts() ? content : ""}}};
    view.extras = {"reveal.js"};
    view.is_bare = true;
    return view;
}

}  // namespace grader::server::pages
