#include <fmt/core.h>

#include <algorithm>

#include "base/url.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/messages.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::web {
namespace {

/// A team's own results are never frozen for it.
ShownVerdict standing_in(const Cell& cell, Scoring scoring) {
    const std::string points = cell.score.rounded(2).to_string() + " points";
    if (cell.solved) return {"AC", scoring == Scoring::ioi ? points : "solved"};
    if (cell.pending > 0) return {"waiting", "pending"};
    if (cell.judged == 0) return {};
    if (scoring == Scoring::ioi) return {cell.score > 0 ? "warning" : "WA", points};
    return {"WA", fmt::format("{} {}", cell.judged, cell.judged == 1 ? "try" : "tries")};
}

bool has_solved_in_practice(const ContestState& state, const std::string& team_id,
                            const std::string& problem_id) {
    return std::ranges::any_of(state.submissions_of(team_id), [&](const ContestSubmission* submission) {
        const Judging& judging = state.judging_of(*submission);
        return submission->is_practice && submission->problem_id == problem_id && judging.has_result() &&
               judging.outcome->passed_all;
    });
}

std::string limits_text(const Problem& problem) {
    return fmt::format("{}, {}{}", format_time_limit(problem.limits.time), format_size(problem.limits.memory),
                       problem.interactor ? ", interactive" : "");
}

json::array listed_problems(const Visit& visit, const Reading& reading) {
    json::array list;
    if (!may_see_problems(visit.viewer(), reading->schedule, reading.now)) return list;
    const ScoreRow own = row_of(reading.state, visit.viewer().team_id, {});
    for (const ContestProblem* problem : reading->problems_in_order()) {
        const Cell& cell = own.cells[list.size()];
        const ShownVerdict standing =
            !cell.solved && has_solved_in_practice(reading.state, own.team_id, problem->id)
                ? ShownVerdict{"AC", "solved in practice"}
                : standing_in(cell, reading->settings.scoring);
        list.push_back({{"id", problem->id},
                        {"badge", problem_badge(*problem)},
                        {"name", title_of(visit.service, *problem)},
                        {"limits", limits_text(visit.service.shelf.get(problem->package).problem)},
                        {"is_shown", !visit.arguments.empty() && visit.arguments.front() == problem->id},
                        {"tone", standing.tone},
                        {"standing", standing.words}});
    }
    return list;
}

std::string rules_text(const ContestState& state) {
    std::string text =
        state.settings.scoring == Scoring::ioi
            ? "Your best result in each group of tests counts."
            : fmt::format("Each rejected try before a solution costs {}; a compile error is free.",
                          count_of(static_cast<std::size_t>(state.settings.penalty / std::chrono::minutes(1)),
                                   "minute"));
    if (state.schedule.freeze_duration > Span::zero())
        text += fmt::format(" The scoreboard is frozen for the last {}.",
                            format_span(state.schedule.freeze_duration));
    return text;
}

View statement_view(const Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const ContestProblem& problem = visible_problem(reading, visit.viewer(), visit.arguments.front());
    const ShelvedProblem& shelved = visit.service.shelf.get(problem.package);
    json::array attachments;
    for (const Attachment& attachment : shelved.attachments) {
        attachments.push_back(
            {{"name", attachment.name},
             {"link", fmt::format("/problems/{}/{}", problem.id, percent_encoded(attachment.name))},
             {"size", format_size(attachment.size)}});
    }
    const auto is_about_it = [&](const Clarification& one) {
        return !one.is_question() && one.problem_id == problem.id;
    };
    const bool has_scores = reading->settings.scoring == Scoring::ioi && problem.max_score;
    View view{"problem",
              problem.label + ": " + title_of(visit.service, problem),
              {{"problems", listed_problems(visit, reading)},
               {"limits", limits_text(shelved.problem) +
                              (has_scores ? ", " + problem.max_score->to_string() + " points" : "")},
               {"is_withdrawn", problem.is_withdrawn},
               {"attachments", std::move(attachments)},
               {"has_statement", !shelved.statement.markup.empty()},
               {"statement", visit.needs_kept_parts() ? shelved.statement.markup : ""},
               {"edition", Digest::of(shelved.statement.markup).hex().substr(0, 12)},
               {"messages", messages_markup(visit, reading, {is_about_it, 20})}}};
    view.has_statement = true;
    if (shelved.statement.has_formulas) view.extras = {"katex.min.css", "katex.min.js", "formulas.js"};
    if (shelved.statement.has_pdf) view.extras.emplace_back("pdf_viewer.js");
    return view;
}

}  // namespace

Answer home_page(Visit& visit) {
    const Role role = visit.viewer().role;
    return Redirect{role == Role::admin   ? "/admin"
                    : role == Role::judge ? "/jury/submissions"
                    : role == Role::staff ? "/jury/balloons"
                                          : "/problems"};
}

Answer overview_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Schedule& schedule = reading->schedule;
    const std::optional<Moment> end = schedule.moment_of(schedule.duration);
    const json::array problems = listed_problems(visit, reading);
    const bool is_team = visit.viewer().role == Role::team;
    Words languages;
    for (const Recipe* recipe : visit.service.languages) languages.push_back(recipe->name);
    return View{
        "overview",
        "Problems",
        {{"contest",
          reading->settings.formal_name.empty() ? reading->settings.name : reading->settings.formal_name},
         {"clock", clock_values(reading)},
         {"start", schedule.start ? shown_moment(reading.state, *schedule.start) : ""},
         {"end", end ? shown_moment(reading.state, *end) : ""},
         {"length", format_span(schedule.duration)},
         {"rules", rules_text(reading.state)},
         {"languages", join(languages, ", ")},
         {"is_guest", visit.viewer().role == Role::guest},
         {"is_practice", schedule.phase(reading.now) == Phase::ended && reading->settings.allows_practice},
         {"has_problems", may_see_problems(visit.viewer(), schedule, reading.now)},
         {"problems", problems},
         {"messages",
          messages_markup(visit, reading, {[](const Clarification& one) { return !one.is_question(); }, 3})},
         {"submissions", is_team && !problems.empty() ? team_submissions_markup(visit.service, reading.state,
                                                                                visit.viewer().team_id, "", 8)
                                                      : ""}}};
}

Answer problem_page(Visit& visit) {
    View view = statement_view(visit);
    if (visit.viewer().role == Role::team || is_jury(visit.viewer()))
        add_workbench(view, visit, visit.arguments.front());
    return view;
}

Answer attachment_file(Visit& visit) {
    const std::string package =
        visible_problem(visit.service.ledger.read(), visit.viewer(), visit.arguments[0]).package;
    const std::vector<Attachment>& all = visit.service.shelf.get(package).attachments;
    const auto found = std::ranges::find(all, visit.arguments[1], &Attachment::name);
    if (found == all.end()) throw NotFound("There is no such attachment.");
    return download_of(found->name, visit.site.downloads.content_of(*found));
}

}  // namespace grader::web
