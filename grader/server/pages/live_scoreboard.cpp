#include "server/pages/live_scoreboard.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "contest/actions/errors.hpp"
#include "server/pages/templates.hpp"

namespace grader::server::pages {
namespace {

/// A large scoreboard takes milliseconds to render, and a full queue changes it hundreds of times a second,
/// so its page may lag a little.
constexpr std::size_t rows_of_a_large_board = 200;
constexpr std::chrono::milliseconds lag_of_a_large_board(100);

bool changes_the_layout(const contest::Record& record) {
    return std::holds_alternative<contest::Team>(record) ||
           std::holds_alternative<contest::ContestProblem>(record) ||
           std::holds_alternative<contest::ContestSettings>(record);
}

}  // namespace

LiveScoreboard::LiveScoreboard(contest::Repository& repository, jobs::ProblemStore& problem_store,
                               const Mount& mount, View view)
    : repository_(repository),
      problem_store_(problem_store),
      submissions_url_(view == View::jury ? mount.url("/jury/submissions") : ""),
      view_(view),
      subscription_(repository.listen([this](const contest::Change& change, const contest::ContestState&) {
          if (std::ranges::any_of(change.put, changes_the_layout)) layout_has_changed_ = true;
      })) {}

void LiveScoreboard::refresh(const contest::ReadView& read_view, std::chrono::milliseconds lag) {
    const bool is_public = view_ == View::everyone;
    const Basis basis{
        read_view.revision, !is_public || contest::may_see_problems({}, read_view.state, read_view.now),
        is_public ? contest::public_viewpoint(read_view->schedule, read_view.now) : contest::Viewpoint()};
    const bool has_new_layout =
        layout_has_changed_.exchange(false) || basis.shows_problems != basis_.shows_problems;
    const auto now = std::chrono::steady_clock::now();
    // Only results may lag. A change in who may see what takes effect at once.
    const bool has_same_rules = !has_new_layout && basis.viewpoint == basis_.viewpoint;
    if (has_same_rules && (basis.revision == basis_.revision || now - refreshed_ < lag)) return;
    basis_ = basis;
    refreshed_ = now;

    const std::int64_t next = version_ + 1;
    if (has_new_layout) {
        kept_rows_.clear();
        version_ = layout_version_ = next;
    }
    rows_ = is_public ? repository_.public_scoreboard(read_view) : repository_.full_scoreboard(read_view);
    const ScoreboardMarkup markup(problem_store_, read_view.state, {basis.shows_problems, submissions_url_});
    for (const contest::ScoreRow& row : rows_) {
        const auto [kept, is_new] = kept_rows_.try_emplace(row.team_id);
        if (!is_new && kept->second.cells == row.cells) continue;
        kept->second = {row.cells, markup.row(row), next};
        version_ = next;
    }
    if (version_ != next) return;
    foot_ = markup.foot(rows_);
    tables_.clear();
}

http::Chunk LiveScoreboard::markup(const std::string& group_id) {
    const std::lock_guard lock(mutex_);
    const contest::ReadView read_view = repository_.read();
    if (!group_id.empty()) contest::existing(read_view->groups, group_id, "group");
    refresh(read_view,
            rows_.size() >= rows_of_a_large_board ? lag_of_a_large_board : std::chrono::milliseconds(0));
    http::Chunk& table = tables_[group_id];
    if (table) return table;
    const auto kept = [&](const contest::ScoreRow& row) -> const RowMarkup& {
        return kept_rows_.at(row.team_id).markup;
    };
    const ScoreboardMarkup markup(problem_store_, read_view.state, {basis_.shows_problems});
    const std::string rows =
        group_id.empty() ? markup.table(rows_, kept)
                         : markup.table(contest::within_group(rows_, read_view.state, group_id), kept);
    return table = http::chunk_of(
               render_part("live_scoreboard", {{"view", view_ == View::jury ? "jury" : "public"},
                                               {"version", version_},
                                               {"rows", rows},
                                               {"foot", foot_}}));
}

LiveScoreboard::Patch LiveScoreboard::patch_since(std::int64_t version) {
    const std::lock_guard lock(mutex_);
    refresh(repository_.read());
    if (version == version_) return {version_};
    if (version < layout_version_ || version > version_) return {version_, json_line({{"to", version_}})};
    json::array rows;
    for (const auto& [id, kept] : kept_rows_) {
        if (kept.version > version) rows.emplace_back(kept.markup.start + kept.markup.end);
    }
    return {version_,
            json_line({{"from", version}, {"to", version_}, {"rows", std::move(rows)}, {"foot", foot_}})};
}

}  // namespace grader::server::pages
