#include <fmt/core.h>

#include <algorithm>

#include "base/url.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

/// Describes a team's progress on a problem. The freeze never hides a team's own results from it.
ShownVerdict status_of(const contest::Cell& cell, contest::Scoring scoring) {
    const std::string points = cell.score.rounded(2).to_string() + " points";
    if (cell.solved) return {"AC", scoring == contest::Scoring::ioi ? points : "solved"};
    if (cell.pending > 0) return {"waiting", "pending"};
    if (cell.judged == 0) return {};
    if (scoring == contest::Scoring::ioi) return {cell.score > 0 ? "warning" : "WA", points};
    return {"WA", fmt::format("{} {}", cell.judged, cell.judged == 1 ? "try" : "tries")};
}

bool has_solved_in_practice(const contest::ContestState& state, const std::string& team_id,
                            const std::string& problem_id) {
    return std::ranges::any_of(state.submissions_of(team_id),
                               [&](const contest::ContestSubmission* submission) {
                                   const contest::Judging& judging = state.judging_of(*submission);
                                   return submission->is_practice && submission->problem_id == problem_id &&
                                          judging.has_result() && judging.outcome->passed_all;
                               });
}

std::string limits_text(const problem::Problem& problem) {
    return fmt::format("{}, {}{}", format_time_limit(problem.limits.time), format_size(problem.limits.memory),
                       problem.interactor ? ", interactive" : "");
}

json::array listed_problems(const RequestContext& context, const contest::ReadView& read_view) {
    json::array list;
    if (!contest::may_see_problems(context.viewer(), read_view->schedule, read_view.now)) return list;
    const contest::ScoreRow own = contest::row_of(read_view.state, context.viewer().team_id, {});
    for (const contest::ContestProblem* problem : read_view->problems_in_order()) {
        const contest::Cell& cell = own.cells[list.size()];
        const ShownVerdict status =
            !cell.solved && has_solved_in_practice(read_view.state, own.team_id, problem->id)
                ? ShownVerdict{"AC", "solved in practice"}
                : status_of(cell, read_view->settings.scoring);
        list.push_back({{"id", problem->id},
                        {"badge", problem_badge(*problem)},
                        {"name", contest::title_of(context.service.problem_store, *problem)},
                        {"limits", limits_text(context.service.problem_store.get(problem->package).problem)},
                        {"is_shown", !context.arguments.empty() && context.arguments.front() == problem->id},
                        {"tone", status.tone},
                        {"status", status.words}});
    }
    return list;
}

std::string rules_text(const contest::ContestState& state) {
    std::string text =
        state.settings.scoring == contest::Scoring::ioi
            ? "Your best result in each group of tests counts."
            : fmt::format("Each rejected try before a solution costs {}; a compile error is free.",
                          count_of(static_cast<std::size_t>(state.settings.penalty / std::chrono::minutes(1)),
                                   "minute"));
    if (state.schedule.freeze_duration > contest::Milliseconds::zero())
        text += fmt::format(" The scoreboard is frozen for the last {}.",
                            contest::format_span(state.schedule.freeze_duration));
    return text;
}

View statement_view(const RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::ContestProblem& problem =
        contest::visible_problem(read_view, context.viewer(), context.arguments.front());
    const jobs::StoredProblem& stored = context.service.problem_store.get(problem.package);
    json::array attachments;
    for (const jobs::Attachment& attachment : stored.attachments) {
        attachments.push_back(
            {{"name", attachment.name},
             {"link", fmt::format("/problems/{}/{}", problem.id, percent_encoded(attachment.name))},
             {"size", format_size(attachment.size)}});
    }
    const auto is_about_it = [&](const contest::Clarification& one) {
        return !one.is_question() && one.problem_id == problem.id;
    };
    const bool has_scores = read_view->settings.scoring == contest::Scoring::ioi && problem.max_score;
    View view{"problem",
              problem.label + ": " + contest::title_of(context.service.problem_store, problem),
              {{"problems", listed_problems(context, read_view)},
               {"limits", limits_text(stored.problem) +
                              (has_scores ? ", " + problem.max_score->to_string() + " points" : "")},
               {"is_withdrawn", problem.is_withdrawn},
               {"attachments", std::move(attachments)},
               {"has_statement", !stored.statement.markup.empty()},
               {"statement", context.needs_kept_parts() ? stored.statement.markup : ""},
               {"edition", Digest::of(stored.statement.markup).hex().substr(0, 12)},
               {"messages", messages_markup(context, read_view, {is_about_it, 20})}}};
    view.has_statement = true;
    if (stored.statement.has_formulas) view.extras = {"katex.min.css", "katex.min.js", "formulas.js"};
    if (stored.statement.has_pdf) view.extras.emplace_back("pdf_viewer.js");
    return view;
}

}  // namespace

HandlerResult home_page(RequestContext& context) {
    const contest::Role role = context.viewer().role;
    return Redirect{role == contest::Role::admin   ? "/admin"
                    : role == contest::Role::judge ? "/jury/submissions"
                    : role == contest::Role::staff ? "/jury/balloons"
                                                   : "/problems"};
}

HandlerResult overview_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Schedule& schedule = read_view->schedule;
    const std::optional<Timestamp> end = schedule.moment_of(schedule.duration);
    const json::array problems = listed_problems(context, read_view);
    const bool is_team = context.viewer().role == contest::Role::team;
    Words languages;
    for (const runner::Recipe* recipe : context.service.languages.offered) languages.push_back(recipe->name);
    return View{"overview",
                "Problems",
                {{"contest", read_view->settings.formal_name.empty() ? read_view->settings.name
                                                                     : read_view->settings.formal_name},
                 {"clock", clock_values(read_view)},
                 {"start", schedule.start ? contest::shown_time(read_view.state, *schedule.start) : ""},
                 {"end", end ? contest::shown_time(read_view.state, *end) : ""},
                 {"length", contest::format_span(schedule.duration)},
                 {"rules", rules_text(read_view.state)},
                 {"languages", join(languages, ", ")},
                 {"is_guest", context.viewer().role == contest::Role::guest},
                 {"is_practice", schedule.phase(read_view.now) == contest::Phase::ended &&
                                     read_view->settings.allows_practice},
                 {"has_problems", contest::may_see_problems(context.viewer(), schedule, read_view.now)},
                 {"problems", problems},
                 {"messages",
                  messages_markup(context, read_view,
                                  {[](const contest::Clarification& one) { return !one.is_question(); }, 3})},
                 {"submissions",
                  is_team && !problems.empty()
                      ? team_submissions_markup(context, read_view.state, context.viewer().team_id, "", 8)
                      : ""}}};
}

HandlerResult problem_page(RequestContext& context) {
    View view = statement_view(context);
    if (context.viewer().role == contest::Role::team || contest::is_jury(context.viewer()))
        add_editor(view, context, context.arguments.front());
    return view;
}

HandlerResult attachment_file(RequestContext& context) {
    const std::string package =
        contest::visible_problem(context.repository.read(), context.viewer(), context.arguments[0]).package;
    const std::vector<jobs::Attachment>& all = context.service.problem_store.get(package).attachments;
    const auto found = std::ranges::find(all, context.arguments[1], &jobs::Attachment::name);
    if (found == all.end()) throw contest::NotFound("There is no such attachment.");
    return download_of(found->name, context.hosted.downloads.content_of(*found));
}

}  // namespace grader::server::pages
