#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/url.hpp"
#include "contest/actions/balloons.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/results.hpp"
#include "course/similarity/similarity_report.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t rows_on_a_page = 100;

std::string origin_of(const contest::ContestState& state, const contest::Judging& judging) {
    if (judging.original_id != 0) return fmt::format("judging {}, restored", judging.original_id);
    if (!judging.override_reason.empty()) return "set by an admin: " + judging.override_reason;
    const contest::Rejudge* rejudge = state.rejudges.get(judging.rejudge_id);
    return rejudge == nullptr
               ? "first judging"
               : fmt::format("rejudge {}, {}", rejudge->id, contest::rejudge_state_word(*rejudge));
}

json::object judging_values(const contest::ContestState& state, const contest::ContestSubmission& submission,
                            const contest::Judging& judging) {
    const contest::Rejudge* rejudge = state.rejudges.get(judging.rejudge_id);
    const bool is_dropped =
        rejudge != nullptr && rejudge->state == contest::RejudgeState::cancelled && !judging.outcome;
    return {{"number", judging.id},
            {"result", is_dropped ? json::object{{"tone", "note"}, {"words", "not judged"}}
                                  : verdict_values(state, judging, true)},
            {"when", contest::shown_time(state, judging.ended.value_or(judging.asked))},
            {"counts", judging.id == submission.judging_id},
            {"why", origin_of(state, judging)}};
}

/// Returns the judging that the query names, or else the judging that counts. An override has no test
/// results, so the last judging before it is shown instead.
contest::Id judging_to_show(const RequestContext& context, const contest::ContestState& state,
                            const contest::ContestSubmission& submission) {
    contest::Id shown = 0;
    for (const contest::Judging* judging : state.judgings_of(submission.id)) {
        if (judging->id == contest::parse_id(context.query("judging"))) return judging->id;
        if (judging->id <= submission.judging_id && judging->override_reason.empty() &&
            (judging->outcome || shown == 0))
            shown = judging->id;
    }
    return shown;
}

contest::Id previous_of(const contest::ContestState& state, const contest::ContestSubmission& submission) {
    contest::Id previous = 0;
    for (const contest::ContestSubmission* other : state.submissions_of(submission.team_id)) {
        if (other->id < submission.id && other->problem_id == submission.problem_id) previous = other->id;
    }
    return previous;
}

/// Returns each team's highest-scoring submission to the problem. Among equal scores, the latest is chosen.
std::vector<const contest::ContestSubmission*> submissions_to_compare(const contest::ContestState& state,
                                                                      const std::string& problem_id) {
    std::vector<const contest::ContestSubmission*> chosen;
    for (const auto& [id, team] : state.teams) {
        const contest::ContestSubmission* best = nullptr;
        for (const contest::ContestSubmission* one : state.submissions_of(id)) {
            const auto score = [&](const contest::ContestSubmission* of) {
                return state.judging_of(*of).outcome.value_or(contest::Outcome()).score;
            };
            if (one->problem_id == problem_id && !one->is_practice &&
                (best == nullptr || score(one) >= score(best)))
                best = one;
        }
        if (best != nullptr) chosen.push_back(best);
    }
    return chosen;
}

}  // namespace

HandlerResult submissions_page(RequestContext& context) {
    const contest::SubmissionFilter filter = filter_in(context.request.query);
    const contest::Id before = contest::parse_id(context.query("before"));
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    std::size_t total = 0;
    std::size_t errors = 0;
    contest::Id older = 0;
    for (auto entry = read_view->submissions.rbegin(); entry != read_view->submissions.rend(); ++entry) {
        const contest::Judging& judging = read_view->judging_of(entry->second);
        if (judging.outcome && !judging.has_result() &&
            !read_view->problems.at(entry->second.problem_id).is_withdrawn)
            ++errors;
        if (!filter.selects(read_view.state, entry->second)) continue;
        ++total;
        if (before != 0 && entry->first >= before) continue;
        if (rows.size() < rows_on_a_page) {
            rows.push_back(
                submission_values(context.service.languages, read_view.state, entry->second, true));
        } else if (older == 0) {
            older = entry->first + 1;
        }
    }
    const std::string choice = fmt::format(
        "problem={}&team={}&language={}&verdict={}", percent_encoded(filter.problem_id),
        percent_encoded(filter.team_id), percent_encoded(filter.language), percent_encoded(filter.verdict));
    return View{
        "submissions",
        "Submissions",
        {{"filter",
          context.needs_kept_parts() ? filter_markup(context.service, read_view.state, filter) : ""},
         {"total", count_of(total, "submission")},
         {"errors", errors > 0 ? count_of(errors, "submission") : ""},
         {"choice", choice},
         {"may_rejudge", context.viewer().role == contest::Role::admin && total > 0},
         {"older", older != 0 ? json::value(older) : json::value()},
         {"list",
          render_part(context.hosted.mount, "submission_list",
                      {{"has_rows", !rows.empty()}, {"rows", std::move(rows)}, {"is_for_jury", true}})}}};
}

HandlerResult submission_page(RequestContext& context) {
    View view{"submission", fmt::format("Submission {}", context.id_argument())};
    contest::Id shown = 0;
    contest::Id previous = 0;
    {
        const contest::ReadView read_view = context.repository.read();
        const contest::ContestSubmission& submission =
            contest::existing(read_view->submissions, context.id_argument(), "submission");
        shown = judging_to_show(context, read_view.state, submission);
        previous = previous_of(read_view.state, submission);
        json::array judgings;
        for (const contest::Judging* judging : read_view->judgings_of(submission.id))
            judgings.push_back(judging_values(read_view.state, submission, *judging));
        view.values = submission_values(context.service.languages, read_view.state, submission, true);
        view.values["problem"] =
            contest::title_of(context.service.problem_store, read_view->problems.at(submission.problem_id));
        view.values["arrived"] = contest::shown_time(read_view.state, submission.time);
        view.values["shown"] = judgings.size() > 1 ? json::value(shown) : json::value();
        view.values["judgings"] = std::move(judgings);
        view.values["may_change"] =
            context.viewer().role == contest::Role::admin && !read_view->schedule.finalised;
        if (const contest::Judging* earlier =
                read_view->judgings.get(read_view->judging_of(submission).replaced_id);
            earlier != nullptr && earlier->outcome)
            view.values["earlier"] = shown_verdict(read_view.state, *earlier, true).words;
        view.values["has_scores"] = read_view->settings.scoring == contest::Scoring::ioi;
    }
    if (const std::optional<problem::Judgement> judgement = context.service.store.judgement_of(shown))
        view.values["judgement"] =
            judgement_markup(context.hosted.mount, *judgement, fmt::format("/jury/judging/{}", shown));
    if (previous != 0) view.values["previous"] = previous;
    if (!context.needs_kept_parts()) return view;
    const Files files = context.service.store.files_of(context.id_argument());
    view.values["sources"] = sources_markup(context.hosted.mount, context.id_argument(), files);
    view.values["fits_the_editor"] = fits_the_editor(files);
    if (previous != 0)
        view.values["changes"] = changes_markup(context.service.store.files_of(previous), files);
    return view;
}

HandlerResult balloons_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    std::size_t waiting = 0;
    for (const contest::EarnedBalloon& balloon : contest::earned_balloons(context.repository, read_view)) {
        waiting += balloon.delivered ? 0 : 1;
        if (rows.size() == 2 * rows_on_a_page) continue;
        rows.push_back({{"team_id", balloon.team->id},
                        {"team", balloon.team->name},
                        {"seat", balloon.team->label},
                        {"problem_id", balloon.problem->id},
                        {"badge", problem_badge(*balloon.problem)},
                        {"color", balloon.problem->color},
                        {"time", contest::format_span(balloon.solved.first)},
                        {"is_first", balloon.is_first},
                        {"is_delivered", balloon.delivered.has_value()}});
    }
    return View{"balloons",
                "Balloons",
                {{"waiting", waiting},
                 {"is_frozen", read_view->schedule.is_frozen(read_view.now)},
                 {"has_rows", !rows.empty()},
                 {"rows", std::move(rows)}}};
}

HandlerResult post_balloon(RequestContext& context) {
    return Redirect{"/jury/balloons", contest::set_delivered(context.repository, context.form.text("team"),
                                                             context.form.text("problem"),
                                                             context.form.text("delivered") == "yes")};
}

HandlerResult similarity_page(RequestContext& context) {
    std::vector<course::SimilarityReport> reports;
    std::string title;
    {
        const contest::ReadView read_view = context.repository.read();
        title = read_view->settings.name;
        for (const contest::ContestProblem* problem : read_view->problems_in_order()) {
            reports.push_back(
                {problem->label + ": " + contest::title_of(context.service.problem_store, *problem), {}, {}});
            for (const contest::ContestSubmission* one : submissions_to_compare(read_view.state, problem->id))
                reports.back().documents.push_back(
                    {std::to_string(one->id), read_view->teams.at(one->team_id).name, {}});
        }
    }
    for (course::SimilarityReport& report : reports) {
        for (course::Document& work : report.documents) {
            work.files = context.service.store.files_of(contest::parse_id(work.id));
            work.id = "submission " + work.id;
        }
        report.pairs = course::find_similar(report.documents, {.max_pairs = 20}, context.stop);
    }
    return whole_page(
        course::render_similarity_page(title, reports, context.hosted.mount.url("/jury/submissions")));
}

}  // namespace grader::server::pages
