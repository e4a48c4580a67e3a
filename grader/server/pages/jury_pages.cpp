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
#include "server/pages/layout.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/routes.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/verdicts.hpp"

namespace grader::web {
namespace {

constexpr std::size_t rows_on_a_page = 100;

std::string origin_of(const ContestState& state, const Judging& judging) {
    if (judging.original_id != 0) return fmt::format("judging {}, restored", judging.original_id);
    if (!judging.override_reason.empty()) return "set by an admin: " + judging.override_reason;
    const Rejudge* rejudge = state.rejudges.get(judging.rejudge_id);
    return rejudge == nullptr ? "first judging"
                              : fmt::format("rejudge {}, {}", rejudge->id, rejudge_state_word(*rejudge));
}

json::object judging_values(const ContestState& state, const ContestSubmission& submission,
                            const Judging& judging) {
    const Rejudge* rejudge = state.rejudges.get(judging.rejudge_id);
    const bool is_dropped =
        rejudge != nullptr && rejudge->state == RejudgeState::cancelled && !judging.outcome;
    return {{"number", judging.id},
            {"result", is_dropped ? json::object{{"tone", "note"}, {"words", "not judged"}}
                                  : verdict_values(state, judging, true)},
            {"when", shown_moment(state, judging.ended.value_or(judging.asked))},
            {"counts", judging.id == submission.judging_id},
            {"why", origin_of(state, judging)}};
}

/// The one that is asked for, or else the one that counts, or else the last that an override left behind.
Id judging_to_show(const RequestContext& context, const ContestState& state,
                   const ContestSubmission& submission) {
    Id shown = 0;
    for (const Judging* judging : state.judgings_of(submission.id)) {
        if (judging->id == parse_id(context.query("judging"))) return judging->id;
        if (judging->id <= submission.judging_id && judging->override_reason.empty() &&
            (judging->outcome || shown == 0))
            shown = judging->id;
    }
    return shown;
}

Id previous_of(const ContestState& state, const ContestSubmission& submission) {
    Id previous = 0;
    for (const ContestSubmission* other : state.submissions_of(submission.team_id)) {
        if (other->id < submission.id && other->problem_id == submission.problem_id) previous = other->id;
    }
    return previous;
}

/// Of each team, its best, and of those the last.
std::vector<const ContestSubmission*> submissions_to_compare(const ContestState& state,
                                                             const std::string& problem_id) {
    std::vector<const ContestSubmission*> chosen;
    for (const auto& [id, team] : state.teams) {
        const ContestSubmission* best = nullptr;
        for (const ContestSubmission* one : state.submissions_of(id)) {
            const auto score = [&](const ContestSubmission* of) {
                return state.judging_of(*of).outcome.value_or(Outcome()).score;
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
    const SubmissionFilter filter = filter_in(context.request.query);
    const Id before = parse_id(context.query("before"));
    const ReadView read_view = context.service.repository.read();
    json::array rows;
    std::size_t total = 0;
    std::size_t errors = 0;
    Id older = 0;
    for (auto entry = read_view->submissions.rbegin(); entry != read_view->submissions.rend(); ++entry) {
        const Judging& judging = read_view->judging_of(entry->second);
        if (judging.outcome && !judging.has_result() &&
            !read_view->problems.at(entry->second.problem_id).is_withdrawn)
            ++errors;
        if (!filter.selects(read_view.state, entry->second)) continue;
        ++total;
        if (before != 0 && entry->first >= before) continue;
        if (rows.size() < rows_on_a_page) {
            rows.push_back(submission_values(context.service, read_view.state, entry->second, true));
        } else if (older == 0) {
            older = entry->first + 1;
        }
    }
    const std::string choice = fmt::format(
        "problem={}&team={}&language={}&verdict={}", percent_encoded(filter.problem_id),
        percent_encoded(filter.team_id), percent_encoded(filter.language), percent_encoded(filter.verdict));
    return View{"submissions",
                "Submissions",
                {{"filter",
                  context.needs_kept_parts() ? filter_markup(context.service, read_view.state, filter) : ""},
                 {"total", count_of(total, "submission")},
                 {"errors", errors > 0 ? count_of(errors, "submission") : ""},
                 {"choice", choice},
                 {"may_rejudge", context.viewer().role == Role::admin && total > 0},
                 {"older", older != 0 ? json::value(older) : json::value()},
                 {"list", render_part("submission_list", {{"has_rows", !rows.empty()},
                                                          {"rows", std::move(rows)},
                                                          {"is_for_jury", true}})}}};
}

HandlerResult submission_page(RequestContext& context) {
    View view{"submission", fmt::format("Submission {}", context.id_argument())};
    Id shown = 0;
    Id previous = 0;
    {
        const ReadView read_view = context.service.repository.read();
        const ContestSubmission& submission =
            existing(read_view->submissions, context.id_argument(), "submission");
        shown = judging_to_show(context, read_view.state, submission);
        previous = previous_of(read_view.state, submission);
        json::array judgings;
        for (const Judging* judging : read_view->judgings_of(submission.id))
            judgings.push_back(judging_values(read_view.state, submission, *judging));
        view.values = submission_values(context.service, read_view.state, submission, true);
        view.values["problem"] = title_of(context.service, read_view->problems.at(submission.problem_id));
        view.values["arrived"] = shown_moment(read_view.state, submission.time);
        view.values["shown"] = judgings.size() > 1 ? json::value(shown) : json::value();
        view.values["judgings"] = std::move(judgings);
        view.values["may_change"] = context.viewer().role == Role::admin && !read_view->schedule.finalised;
        if (const Judging* earlier = read_view->judgings.get(read_view->judging_of(submission).replaced_id);
            earlier != nullptr && earlier->outcome)
            view.values["earlier"] = shown_verdict(read_view.state, *earlier, true).words;
        view.values["has_scores"] = read_view->settings.scoring == Scoring::ioi;
    }
    if (const std::optional<Judgement> judgement = context.service.store.judgement_of(shown))
        view.values["judgement"] = judgement_markup(*judgement, fmt::format("/jury/judging/{}", shown));
    if (previous != 0) view.values["previous"] = previous;
    if (!context.needs_kept_parts()) return view;
    const Files files = context.service.store.files_of(context.id_argument());
    view.values["sources"] = sources_markup(context.id_argument(), files);
    view.values["fits_the_editor"] = fits_the_editor(files);
    if (previous != 0)
        view.values["changes"] = changes_markup(context.service.store.files_of(previous), files);
    return view;
}

HandlerResult balloons_page(RequestContext& context) {
    const ReadView read_view = context.service.repository.read();
    json::array rows;
    std::size_t waiting = 0;
    for (const EarnedBalloon& balloon : earned_balloons(context.service, read_view)) {
        waiting += balloon.delivered ? 0 : 1;
        if (rows.size() == 2 * rows_on_a_page) continue;
        rows.push_back({{"team_id", balloon.team->id},
                        {"team", balloon.team->name},
                        {"seat", balloon.team->label},
                        {"problem_id", balloon.problem->id},
                        {"badge", problem_badge(*balloon.problem)},
                        {"color", balloon.problem->color},
                        {"time", format_span(balloon.solved.first)},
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
    return Redirect{"/jury/balloons",
                    set_delivered(context.service, context.form.text("team"), context.form.text("problem"),
                                  context.form.text("delivered") == "yes")};
}

HandlerResult similarity_page(RequestContext& context) {
    std::vector<SimilarityReport> reports;
    std::string title;
    {
        const ReadView read_view = context.service.repository.read();
        title = read_view->settings.name;
        for (const ContestProblem* problem : read_view->problems_in_order()) {
            reports.push_back({problem->label + ": " + title_of(context.service, *problem), {}, {}});
            for (const ContestSubmission* one : submissions_to_compare(read_view.state, problem->id))
                reports.back().works.push_back(
                    {std::to_string(one->id), read_view->teams.at(one->team_id).name, {}});
        }
    }
    for (SimilarityReport& report : reports) {
        for (Work& work : report.works) {
            work.files = context.service.store.files_of(parse_id(work.id));
            work.id = "submission " + work.id;
        }
        report.pairs = find_similar(report.works, {.max_pairs = 20}, context.stop);
    }
    return whole_page(render_similarity_page(title, reports, "/jury/submissions"));
}

}  // namespace grader::web
