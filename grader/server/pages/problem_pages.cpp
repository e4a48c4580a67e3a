#include <fmt/core.h>

#include <algorithm>

#include "base/url.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/lookup.hpp"
#include "contest/actions/results.hpp"
#include "contest/rules/participation.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/statements.hpp"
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

json::array listed_problems(const RequestContext& context, const contest::ReadView& read_view) {
    json::array list;
    if (!contest::may_see_problems(context.viewer(), read_view.state, read_view.now)) return list;
    const contest::ScoreRow own = contest::row_of(read_view.state, context.viewer().team_id, {});
    for (const contest::ContestProblem* problem : read_view->problems_in_order()) {
        const contest::Cell& cell = own.cells[list.size()];
        const ShownVerdict status =
            !cell.solved && has_solved_in_practice(read_view.state, own.team_id, problem->id)
                ? ShownVerdict{"AC", "solved in practice"}
                : status_of(cell, read_view->settings.scoring);
        list.push_back({{"id", problem->id},
                        {"link", "/problems/" + problem->id},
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
    if (state.settings.window > contest::Milliseconds::zero())
        text += fmt::format(" Each team has {}, from a start of its own choice.",
                            contest::format_span(contest::own_duration(state)));
    if (state.schedule.freeze_duration > contest::Milliseconds::zero())
        text += fmt::format(" The scoreboard is frozen for the last {}.",
                            contest::format_span(state.schedule.freeze_duration));
    return text;
}

/// Describes the button with which a team starts its own clock, or an account of the site enters the contest.
json::value entry_values(const RequestContext& context, const contest::ReadView& read_view) {
    const std::string& team_id = context.viewer().team_id;
    if (context.viewer().role != contest::Role::team) return nullptr;
    const bool has_ended = read_view->schedule.phase(read_view.now) == contest::Phase::ended;
    const std::string length = contest::format_span(contest::own_duration(read_view.state));
    if (!contest::why_no_own_start(read_view.state, team_id, read_view.now))
        return {
            {"action", "/start"},
            {"button", has_ended ? "Take part virtually" : "Start your window"},
            {"text", has_ended ? "You can run this contest for " + length + ", against its real scoreboard."
                               : "You have up to " + length + " once you start."},
            {"confirm", "Start now? Your clock cannot be stopped."}};
    if (has_ended || read_view->teams.contains(team_id)) return nullptr;
    return {
        {"action", "/enter"},
        {"button", "Take part"},
        {"text", "Once you take part or begin to write a program, your name is on the public scoreboard."}};
}

View statement_view(const RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::ContestProblem& problem =
        contest::visible_problem(read_view, context.viewer(), context.arguments.front());
    const jobs::StoredProblem& stored = context.service.problem_store.get(problem.package);
    const auto is_about_it = [&](const contest::Clarification& one) {
        return !one.is_question() && one.problem_id == problem.id;
    };
    const bool has_scores = read_view->settings.scoring == contest::Scoring::ioi && problem.max_score;
    const bool is_archive = context.hosted.is_site();
    View view{
        "problem",
        (is_archive ? "" : problem.label + ": ") + contest::title_of(context.service.problem_store, problem),
        {{"problems", is_archive ? json::array() : listed_problems(context, read_view)},
         {"has_tabs", !is_archive},
         {"limits", limits_text(stored.problem) +
                        (has_scores ? ", " + problem.max_score->to_string() + " points" : "")},
         {"is_withdrawn", problem.is_withdrawn},
         {"editorial", is_archive && !stored.editorial.markup.empty() ? "/editorials/" + problem.id : ""},
         {"messages", messages_markup(context, read_view, {is_about_it, 20})}}};
    add_statement(view, context, stored, "/problems/" + problem.id);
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
    return View{
        "overview",
        "Problems",
        {{"contest", read_view->settings.formal_name.empty() ? read_view->settings.name
                                                             : read_view->settings.formal_name},
         {"clock", clock_values(read_view)},
         {"entry", entry_values(context, read_view)},
         {"is_before", schedule.phase(read_view.now) == contest::Phase::before},
         {"start", schedule.start ? contest::shown_time(read_view.state, *schedule.start) : ""},
         {"end", end ? contest::shown_time(read_view.state, *end) : ""},
         {"length", contest::format_span(schedule.duration)},
         {"rules", rules_text(read_view.state)},
         {"languages", join(languages, ", ")},
         {"is_guest", context.viewer().role == contest::Role::guest},
         {"is_practice",
          schedule.phase(read_view.now) == contest::Phase::ended && read_view->settings.allows_practice},
         {"has_problems", contest::may_see_problems(context.viewer(), read_view.state, read_view.now)},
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
    return attachment_of(context, context.service.problem_store.get(package), context.arguments[1]);
}

}  // namespace grader::server::pages
