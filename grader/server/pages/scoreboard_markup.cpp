#include "server/pages/scoreboard_markup.hpp"

#include <fmt/core.h>

#include "base/html.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/templates.hpp"

namespace grader::server::pages {
namespace {

std::int64_t minutes_of(contest::Milliseconds span) {
    return std::chrono::floor<std::chrono::minutes>(span).count();
}

std::string tries_text(const contest::Cell& cell) {
    if (cell.pending == 0) return fmt::format("{} {}", cell.judged, cell.judged == 1 ? "try" : "tries");
    return cell.judged == 0 ? fmt::format("{} pending", cell.pending)
                            : fmt::format("{} + {} ?", cell.judged, cell.pending);
}

bool is_light(const std::string& rgb) {
    const unsigned long value = std::stoul(rgb.substr(1), nullptr, 16);
    return 299 * (value >> 16) + 587 * (value >> 8 & 0xff) + 114 * (value & 0xff) > 140'000;
}

}  // namespace

std::string problem_badge(const contest::ContestProblem& problem) {
    return render_part("problem_badge", {{"label", problem.label},
                                         {"rgb", problem.rgb},
                                         {"is_light", !problem.rgb.empty() && is_light(problem.rgb)}});
}

ScoreboardMarkup::ScoreboardMarkup(jobs::ProblemStore& problem_store, const contest::ContestState& state,
                                   ScoreboardOptions options)
    : problem_store_(problem_store),
      state_(state),
      has_scores_(state.settings.scoring == contest::Scoring::ioi),
      submissions_url_(std::move(options.submissions_url)) {
    if (options.shows_problems) problems_ = state.problems_in_order();
}

/// Wraps the markup in a link to the jury's list of submissions. The query holds only ids, which need no
/// percent-encoding.
std::string ScoreboardMarkup::linked(const std::string& markup, const std::string& query) const {
    return !submissions_url_.empty()
               ? fmt::format(R"(<a href="{}?{}">{}</a>)", submissions_url_, escape_html(query), markup)
               : markup;
}

std::string ScoreboardMarkup::cell(const contest::Cell& cell, const std::string& query) const {
    if (cell.judged == 0 && cell.pending == 0) return "<td></td>";
    const char* kind = cell.is_first      ? "first"
                       : cell.solved      ? "solved"
                       : cell.pending > 0 ? "pending"
                       : cell.score > 0   ? "partial"
                                          : "failed";
    const std::string figure = has_scores_ && cell.judged > 0 ? cell.score.rounded(2).to_string()
                               : cell.solved                  ? std::to_string(minutes_of(cell.time))
                               : cell.pending > 0             ? "?"
                                                              : "–";
    return fmt::format(
        R"(<td class="{}"{}>{}</td>)", kind, cell.is_first ? R"( title="First to solve")" : "",
        linked(fmt::format("<b>{}{}</b>{}", cell.is_first ? "★ " : "", figure, tries_text(cell)), query));
}

RowMarkup ScoreboardMarkup::row(const contest::ScoreRow& row) const {
    const contest::Team& team = state_.teams.at(row.team_id);
    const contest::Organization* organization = state_.organizations.get(team.organization_id);
    const contest::Total& total = row.total;
    // scoreboard.js sorts the rows by these numbers, lowest first.
    const std::string key = has_scores_ ? (0 - total.score).to_string()
                                        : fmt::format("{} {} {}", -total.solved, total.penalty.count(),
                                                      minutes_of(total.last_time));
    RowMarkup markup{
        fmt::format(R"(<tr data-team="{}" data-key="{}"><td class="rank">)", escape_html(team.id), key),
        fmt::format(R"(</td><th scope="row" class="team">{})",
                    linked("<bdi>" + escape_html(team.name) + "</bdi>", "team=" + team.id))};
    if (organization != nullptr)
        markup.end += fmt::format("<small>{}</small>", escape_html(organization->name));
    markup.end += has_scores_
                      ? fmt::format(R"(</th><td class="total">{}</td>)", total.score.rounded(2).to_string())
                      : fmt::format(R"(</th><td class="total">{}</td><td class="penalty">{}</td>)",
                                    total.solved, minutes_of(total.penalty));
    for (std::size_t index = 0; index < problems_.size(); ++index)
        markup.end += cell(row.cells[index], "team=" + team.id + "&problem=" + problems_[index]->id);
    markup.end += "</tr>\n";
    return markup;
}

std::string ScoreboardMarkup::foot(const contest::Scoreboard& rows) const {
    if (problems_.empty()) return "";
    json::array counts;
    for (std::size_t index = 0; index < problems_.size(); ++index) {
        int solved = 0;
        int tried = 0;
        for (const contest::ScoreRow& row : rows) {
            solved += row.cells[index].solved ? 1 : 0;
            tried += row.cells[index].judged + row.cells[index].pending > 0 ? 1 : 0;
        }
        counts.push_back({{"solved", solved}, {"tried", tried}});
    }
    return render_part("scoreboard_foot", {{"columns", has_scores_ ? 2 : 3}, {"counts", std::move(counts)}});
}

std::string ScoreboardMarkup::table(
    const contest::Scoreboard& rows,
    const std::function<const RowMarkup&(const contest::ScoreRow&)>& markup_of) const {
    json::array problems;
    for (const contest::ContestProblem* problem : problems_)
        problems.push_back(
            {{"title", contest::title_of(problem_store_, *problem)}, {"badge", problem_badge(*problem)}});
    std::string markup =
        render_part("scoreboard_head", {{"has_scores", has_scores_}, {"problems", std::move(problems)}});
    markup += "<tbody>";
    for (const contest::ScoreRow& row : rows) {
        const RowMarkup& parts = markup_of(row);
        markup.append(parts.start).append(std::to_string(row.rank)).append(parts.end);
    }
    return markup += "</tbody>";
}

std::string ScoreboardMarkup::table(const contest::Scoreboard& rows) const {
    RowMarkup latest;
    return table(rows, [&](const contest::ScoreRow& one) -> const RowMarkup& { return latest = row(one); });
}

}  // namespace grader::server::pages
