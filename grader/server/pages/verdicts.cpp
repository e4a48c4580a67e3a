#include "server/pages/verdicts.hpp"

#include <fmt/core.h>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "contest/actions/control.hpp"
#include "contest/rules/participation.hpp"
#include "judge/reports/report.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/scoreboard_markup.hpp"

namespace grader::server::pages {

ShownVerdict shown_verdict(const contest::ContestState& state, const contest::Judging& judging,
                           bool is_for_jury) {
    if (!judging.outcome || (!judging.has_result() && !is_for_jury)) return {"waiting", "pending"};
    const contest::Outcome& outcome = *judging.outcome;
    if (outcome.verdict == problem::Verdict::JE) return {"error", "judge error"};
    const bool is_partial = outcome.verdict == problem::Verdict::AC && !outcome.passed_all;
    if (state.settings.scoring == contest::Scoring::ioi &&
        (outcome.verdict == problem::Verdict::AC || outcome.score > 0)) {
        const std::string points = outcome.score.rounded(2).to_string();
        return {outcome.passed_all ? "AC" : "warning", points + (points == "1" ? " point" : " points")};
    }
    if (is_partial) return {"warning", "partly correct"};
    return {std::string(to_string(outcome.verdict)), std::string(problem::in_words(outcome.verdict))};
}

json::object verdict_values(const contest::ContestState& state, const contest::Judging& judging,
                            bool is_for_jury) {
    const ShownVerdict shown = shown_verdict(state, judging, is_for_jury);
    return {{"tone", shown.tone}, {"words", shown.words}};
}

json::object submission_values(const contest::ContestLanguages& languages, const contest::ContestState& state,
                               const contest::ContestSubmission& submission, bool is_for_jury) {
    const contest::Judging& judging = state.judging_of(submission);
    const contest::Team& team = state.teams.at(submission.team_id);
    const std::optional<contest::Milliseconds> own_time = contest::own_time_of(state, submission);
    const bool shows_time =
        is_for_jury && judging.has_result() && checked_value(judging.outcome).longest_time > Duration();
    return {{"id", submission.id},
            {"link", fmt::format("/{}/submission/{}", is_for_jury ? "jury" : "team", submission.id)},
            {"time", own_time ? contest::format_span(*own_time) + (submission.is_practice ? ", virtual" : "")
                              : "practice"},
            {"team", team.name},
            {"team_mark", team.is_disqualified ? "disqualified"
                          : team.is_hidden     ? "hidden"
                                               : ""},
            {"is_withdrawn", state.problems.at(submission.problem_id).is_withdrawn},
            {"team_id", submission.team_id},
            {"badge", problem_badge(state.problems.at(submission.problem_id))},
            {"problem_id", submission.problem_id},
            {"language", languages.name_of(submission.language)},
            {"verdict", verdict_values(state, judging, is_for_jury)},
            {"is_overridden", !judging.override_reason.empty()},
            {"cpu", shows_time ? format_time(checked_value(judging.outcome).longest_time) : ""}};
}

std::string team_submissions_markup(const RequestContext& context, const contest::ContestState& state,
                                    const std::string& team_id, const std::string& problem_id,
                                    std::size_t limit) {
    const std::vector<const contest::ContestSubmission*>& all = state.submissions_of(team_id);
    json::array rows;
    for (auto one = all.rbegin(); one != all.rend() && rows.size() < limit; ++one) {
        if (problem_id.empty() || (*one)->problem_id == problem_id)
            rows.push_back(submission_values(context.service.languages, state, **one, false));
    }
    return render_part(context.hosted.mount, "submission_list",
                       {{"has_rows", !rows.empty()}, {"rows", std::move(rows)}, {"is_for_jury", false}});
}

json::array test_values(const std::vector<problem::TestResult>& tests, bool opens_all,
                        const std::string& link) {
    json::array values;
    bool has_failed = false;
    for (const problem::TestResult& test : tests) {
        json::array excerpts;
        for (const problem::Excerpt& excerpt : test.excerpts)
            excerpts.push_back({{"heading", excerpt.title}, {"markup", judge::marked_excerpt(excerpt)}});
        const bool is_first_failure =
            test.verdict != problem::Verdict::AC && !std::exchange(has_failed, true);
        const bool has_link = !link.empty() && test.verdict != problem::Verdict::AC;
        values.push_back({{"name", test.name},
                          {"index", test.index},
                          {"link", has_link ? fmt::format("{}/{}", link, test.index + 1) : ""},
                          {"code", to_string(test.verdict)},
                          {"cpu", format_time(test.cpu)},
                          {"memory", format_size(test.memory)},
                          {"score", test.score ? test.score->rounded(2).to_string() : ""},
                          {"message", printable(test.message)},
                          {"has_details", !test.message.empty() || !excerpts.empty() || has_link},
                          {"is_open", opens_all || is_first_failure},
                          {"excerpts", std::move(excerpts)}});
    }
    return values;
}

std::string judgement_markup(const Mount& mount, const problem::Judgement& judgement,
                             const std::string& link) {
    json::array groups;
    for (const problem::GroupResult& group : judgement.groups) {
        if (judgement.score && !group.name.empty())
            groups.push_back({{"name", group.name}, {"score", group.score.to_string()}});
    }
    return render_part(
        "judgement",
        {{"message", judgement.deciding_test() == nullptr ? printable(judgement.message) : ""},
         {"groups", std::move(groups)},
         {"tests", render_part(mount, "tests", {{"tests", test_values(judgement.tests, false, link)}})}});
}

}  // namespace grader::server::pages
