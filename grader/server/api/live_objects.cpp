#include "server/api/live_objects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/zip_writer.hpp"
#include "contest/actions/errors.hpp"

namespace grader::server::api {
namespace {

bool is_shown(const ApiView& view, const contest::ContestState& state,
              const contest::ContestSubmission& submission) {
    if (state.problems.at(submission.problem_id).is_withdrawn ||
        !contest::may_see_problems(view.viewer, state, current_time()))
        return false;
    if (submission.is_practice)
        return view.shows_practice && contest::is_own(view.viewer, submission.team_id);
    return contest::may_see(view.viewer, state.teams.at(submission.team_id));
}

/// Returns the judging if the viewer may see it, it has ended, and it is or once was its submission's current
/// judging. Otherwise returns null, because clients would take any other judging for the current verdict.
const contest::Judging* shown_judging(const ApiView& view, const contest::ReadView& read_view,
                                      const std::string& id) {
    const contest::Judging* judging = read_view->judgings.get(contest::parse_id(id));
    if (judging == nullptr || !judging->outcome) return nullptr;
    const contest::ContestSubmission& submission = read_view->submissions.at(judging->submission_id);
    if (!is_shown(view, read_view.state, submission) ||
        !contest::may_see_result(view.viewer, submission, read_view->schedule, read_view.now))
        return nullptr;
    if (judging->rejudge_id == 0)
        return judging->has_result() || contest::is_jury(view.viewer) ? judging : nullptr;
    const bool is_applied =
        read_view->rejudges.at(judging->rejudge_id).state == contest::RejudgeState::applied;
    return is_applied && judging->has_result() ? judging : nullptr;
}

/// Returns the id of the judgement type. Unless `tells_why` is set, a rejection other than a compile error is
/// only "RE" (rejected), which is all that the scoreboard reveals about another team.
std::string_view judgement_type_of(const contest::Outcome& outcome, contest::Scoring scoring,
                                   bool tells_why) {
    if (outcome.verdict == problem::Verdict::AC)
        return outcome.passed_all || scoring == contest::Scoring::ioi ? "AC" : "RE";
    return tells_why || outcome.verdict == problem::Verdict::CE ? to_string(outcome.verdict) : "RE";
}

/// The ICPC tools take a team's score on a problem to be the highest of its judgements that are "solved". So
/// a judgement with points is AC, and a judgement that raises the team's score carries the team's new score,
/// which includes the groups that earlier submissions won.
void add_scores(json::object& judgement, const ApiView& view, const contest::ReadView& read_view,
                const contest::Judging& judging) {
    const contest::ContestSubmission& submission = read_view->submissions.at(judging.submission_id);
    const contest::Outcome& outcome = checked_value(judging.outcome);
    const bool counts = judging.has_result() && outcome.verdict != problem::Verdict::CE;
    const Rational max_score =
        read_view->problems.at(submission.problem_id).max_score.value_or(outcome.score);
    const Rational own = counts ? std::max(std::min(outcome.score, max_score), Rational()) : Rational();
    const Rational score = submission.judging_id == judging.id
                               ? view.repository.score_raised_by(read_view, submission).value_or(own)
                               : own;
    const json::value verdict = judgement.at("judgement_type_id");
    if (score > 0) {
        judgement["judgement_type_id"] = "AC";
    } else if (verdict == "AC" && !outcome.passed_all) {
        judgement["judgement_type_id"] = "RE";
    }
    judgement["score"] = json_score(score);
    judgement["submission_verdict"] = verdict;
    judgement["submission_score"] = json_score(own);
}

double run_seconds(Duration time) {
    return to_seconds(std::chrono::round<contest::Milliseconds>(time));
}

}  // namespace

bool updates_have_ended(const contest::Schedule& schedule, Timestamp now) {
    return schedule.finalised && !schedule.is_frozen(now);
}

json::object state_at(const contest::Schedule& schedule, Timestamp now) {
    const auto if_past = [&](const std::optional<Timestamp>& moment) {
        return moment && *moment <= now ? absolute_time(moment) : nullptr;
    };
    const bool has_freeze = schedule.freeze_duration > contest::Milliseconds::zero();
    return {{"started", if_past(schedule.start)},
            {"frozen", has_freeze ? if_past(schedule.moment_of(schedule.duration - schedule.freeze_duration))
                                  : nullptr},
            {"ended", if_past(schedule.moment_of(schedule.duration))},
            {"thawed", if_past(schedule.thawed)},
            {"finalized", absolute_time(schedule.finalised)},
            {"end_of_updates",
             updates_have_ended(schedule, now)
                 ? json::value(absolute_time(checked_value(std::max(schedule.finalised, schedule.thawed)) +
                                             contest::Milliseconds(1)))
                 : nullptr}};
}

Objects state_objects(const ApiView& view, const std::string& /*key*/) {
    const contest::ReadView read_view = view.repository.read();
    return {state_at(read_view->schedule, read_view.now)};
}

Objects submission_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const contest::ContestSubmission* submission = read_view->submissions.get(contest::parse_id(id));
    if (submission == nullptr || !is_shown(view, read_view.state, *submission)) return {};
    const bool is_open = contest::may_open(view.viewer, *submission);
    const bool is_c = submission->language == "c" || submission->language == "cpp";
    json::array files;
    if (is_open) {
        files.push_back({{"href", fmt::format("contests/{}/submissions/{}/files", read_view->settings.id,
                                              submission->id)},
                         {"filename", "files.zip"},
                         {"mime", "application/zip"}});
    }
    return {json::object{{"id", reference_to(submission->id)},
                         {"language_id", submission->language},
                         {"problem_id", submission->problem_id},
                         {"team_id", submission->team_id},
                         {"time", absolute_time(submission->time)},
                         {"contest_time", relative_time(submission->contest_time)},
                         {"entry_point", is_open && !is_c ? reference_to(submission->entry_point) : nullptr},
                         {"files", std::move(files)}}};
}

Objects judgement_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const contest::Judging* judging = shown_judging(view, read_view, id);
    if (judging == nullptr) return {};
    const contest::ContestSubmission& submission = read_view->submissions.at(judging->submission_id);
    const contest::Scoring scoring = read_view->settings.scoring;
    const contest::Outcome& outcome = checked_value(judging->outcome);
    json::object judgement{
        {"id", reference_to(judging->id)},
        {"submission_id", reference_to(submission.id)},
        {"judgement_type_id",
         judgement_type_of(outcome, scoring, contest::may_open(view.viewer, submission))},
        {"current", submission.judging_id == judging->id},
        {"start_time", absolute_time(judging->asked)},
        {"start_contest_time", relative_time(read_view->schedule.contest_time(judging->asked))},
        {"end_time", absolute_time(judging->ended)},
        {"end_contest_time", relative_time(read_view->schedule.contest_time(checked_value(judging->ended)))},
        {"max_run_time",
         contest::is_jury(view.viewer) ? json::value(run_seconds(outcome.longest_time)) : nullptr}};
    if (scoring == contest::Scoring::ioi) add_scores(judgement, view, read_view, *judging);
    return {judgement};
}

Objects run_objects(const ApiView& view, const std::string& judgement_id) {
    if (!contest::is_jury(view.viewer)) return {};
    const Objects judgements = judgement_objects(view, judgement_id);
    const std::optional<problem::Judgement> details =
        judgements.empty() ? std::nullopt : view.store.judgement_of(contest::parse_id(judgement_id));
    if (!details) return {};
    const json::object& judgement = judgements.front();
    Objects runs;
    for (const problem::TestResult& test : details->tests) {
        runs.push_back({{"id", fmt::format("{}-{}", contest::parse_id(judgement_id), test.index + 1)},
                        {"judgement_id", judgement.at("id")},
                        {"ordinal", test.index + 1},
                        {"judgement_type_id", to_string(test.verdict)},
                        {"time", judgement.at("end_time")},
                        {"contest_time", judgement.at("end_contest_time")},
                        {"run_time", run_seconds(test.cpu)}});
    }
    return runs;
}

Objects clarification_objects(const ApiView& view, const std::string& id) {
    const contest::ReadView read_view = view.repository.read();
    const auto shown = [&](contest::Id number) {
        const contest::Clarification* found = read_view->clarifications.get(number);
        return found != nullptr && contest::may_see(view.viewer, *found, read_view.state, read_view.now)
                   ? found
                   : nullptr;
    };
    const contest::Clarification* message = shown(contest::parse_id(id));
    if (message == nullptr) return {};
    const contest::ContestProblem* problem = read_view->problems.get(message->problem_id);
    return {json::object{
        {"id", reference_to(message->id)},
        {"from_team_id", reference_to(message->from_team_id)},
        // The specification's text has the list `to_team_ids`, but its schema has `to_team_id`, so both are
        // sent.
        {"to_team_id", reference_to(message->to_team_id)},
        {"to_team_ids",
         message->to_team_id.empty() ? json::value() : json::array(1, json_text(message->to_team_id))},
        {"reply_to_id",
         shown(message->reply_to_id) != nullptr ? reference_to(message->reply_to_id) : nullptr},
        {"problem_id", problem != nullptr && !problem->is_withdrawn ? reference_to(problem->id) : nullptr},
        {"text", json_text(message->text)},
        {"time", absolute_time(message->time)},
        {"contest_time", relative_time(message->contest_time)}}};
}

std::string files_of_submission(const ApiView& view, const std::string& id) {
    if (object_of(collection_of(Type::submissions), view, id).at("files").as_array().empty())
        throw contest::NotFound("You have no such submission.");
    ZipWriter zip;
    for (const File& file : view.store.files_of(contest::parse_id(id)))
        zip.add(file.name, file.content, false);
    return std::string(zip.finish().view());
}

}  // namespace grader::server::api
