#include "server/api/feed_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "base/secrets.hpp"
#include "server/api/live_objects.hpp"

namespace grader::server::api {
namespace {

using Stage = FeedCursor::Stage;
using Action = Step::Action;

class Planner {
public:
    Planner(const ApiView& view, const FeedCursor& from, const FeedCursor& to)
        : viewer_(view.viewer),
          read_view_(view.repository.read()),
          state_(read_view_.state),
          from_(from),
          to_(to) {}

    void add_everything() {
        for (const Collection& collection : collections()) add_all(collection.type);
    }

    void add_event(const contest::StoredEvent& event) {
        const std::string& id = event.subject;
        if (event.kind == "schedule") add(Type::state);
        if (event.kind == "schedule" || event.kind == "settings") add(Type::contest);
        if (event.kind == contest::restart_event) add_restart();
        if (event.kind == "problems") add_problem(id, event.was_unseen);
        if (event.kind == "team_groups") add_group(id);
        if (event.kind == "organizations") add_or_remove(Type::organizations, id);
        if (event.kind == "teams") add_team(id, event.was_unseen);
        if (event.kind == "accounts")
            viewer_.role == contest::Role::admin ? add_or_remove(Type::accounts, id)
                                                 : add(Type::accounts, id);
        if (event.kind == "submissions")
            add_submission(state_.submissions.at(contest::parse_id(id)), event.was_unseen);
        if (event.kind == "judgings") add_judging(state_.judgings.at(contest::parse_id(id)), true);
        if (event.kind == "clarifications") add(Type::clarifications, id);
        if (event.kind == "participations" && contest::is_own(viewer_, id)) add_everything();
    }

    void add_what_the_clock_changed() {
        if (from_.stage != to_.stage || from_.frozen_from != to_.frozen_from) add(Type::state);
        // Once the contest is over, the state must be the last event that a client receives.
        if (to_.stage == Stage::over && !steps_.empty()) add(Type::state);
        if (contest::is_jury(viewer_)) return;
        // The end of a contest with windows shows its problems, and so its submissions, to everyone.
        if (from_.stage != to_.stage && state_.settings.window > contest::Milliseconds::zero())
            add_everything();
        if (from_.stage == Stage::before && to_.stage != Stage::before) {
            for (const Type type : {Type::problems, Type::clarifications, Type::awards}) add_all(type);
        }
        if (from_.stage != Stage::before && to_.stage == Stage::before) {
            for (const Type type : {Type::problems, Type::clarifications, Type::awards})
                steps_.insert({type, Action::replace});
        }
        if (!from_.frozen_from || from_.frozen_from == to_.frozen_from) return;
        for (const auto& [id, submission] : state_.submissions) {
            if (submission.contest_time < *from_.frozen_from) continue;
            for (const contest::Judging* judging : state_.judgings_of(id)) add_judging(*judging, false);
        }
    }

    void add_new_scores() {
        for (const auto& [cell, after] : new_scores_) {
            for (const contest::ContestSubmission* submission : state_.submissions_of(cell.first)) {
                if (submission->problem_id == cell.second && shows_result(*submission) &&
                    contest::Arrival(submission->contest_time, submission->id) > after)
                    add(Type::judgements, std::to_string(submission->judging_id));
            }
        }
    }

    std::vector<Step> steps() const { return {steps_.begin(), steps_.end()}; }

private:
    void add(Type type, std::string key = {}) { steps_.insert({type, Action::tell, std::move(key)}); }

    void add_all(Type type) {
        if (type == Type::runs && !contest::is_jury(viewer_)) return;
        for (std::string& key : keys_of(collection_of(type), state_)) add(type, std::move(key));
    }

    void add_or_remove(Type type, const std::string& id) {
        add(type, id);
        steps_.insert({type, Action::remove, id});
    }

    /// A restart may have changed the languages, the scoring and the medals.
    void add_restart() {
        steps_.insert({Type::languages, Action::replace});
        steps_.insert({Type::awards, Action::replace});
    }

    void add_problem(const std::string& id, bool was_unseen) {
        // While problems are hidden, even a problem's removal would reveal its id.
        if (!contest::may_see_problems(viewer_, state_, read_view_.now)) return;
        if (from_.stage == Stage::before && !contest::is_jury(viewer_)) return add(Type::problems, id);
        const contest::ContestProblem* problem = state_.problems.get(id);
        const bool is_gone = problem == nullptr || problem->is_withdrawn;
        if (is_gone || was_unseen) add_what_refers_to(id);
        add_or_remove(Type::problems, id);
        add(Type::languages);
        // The problem's highest score may have changed.
        for (const auto& [team_id, team] : state_.teams) note_new_scores(team_id, id, {});
        steps_.insert({Type::awards, is_gone ? Action::replace : Action::tell});
    }

    /// Withdrawing a problem removes its submissions from the feed, and bringing it back restores them.
    void add_what_refers_to(const std::string& problem_id) {
        for (const auto& [id, submission] : state_.submissions) {
            if (submission.problem_id == problem_id &&
                contest::may_see(viewer_, state_.teams.at(submission.team_id)))
                add_or_remove_submission(submission);
        }
        for (const auto& [id, message] : state_.clarifications) {
            if (message.problem_id == problem_id) add(Type::clarifications, std::to_string(id));
        }
    }

    void add_or_remove_submission(const contest::ContestSubmission& submission) {
        if (submission.is_practice) return;
        add_or_remove(Type::submissions, std::to_string(submission.id));
        if (!shows_result(submission)) return;
        for (const contest::Judging* judging : state_.judgings_of(submission.id)) {
            add_or_remove(Type::judgements, std::to_string(judging->id));
            if (contest::is_jury(viewer_)) steps_.insert({Type::runs, Action::replace});
        }
    }

    void add_group(const std::string& id) {
        add_or_remove(Type::groups, id);
        steps_.insert({Type::awards, state_.groups.contains(id) ? Action::tell : Action::replace});
    }

    /// When a team leaves the scoreboard, its submissions and judgements leave the public feed too.
    void add_team(const std::string& id, bool was_unseen) {
        const contest::Team* team = state_.teams.get(id);
        // Even a removal would reveal a team that was never shown.
        if (was_unseen && !contest::is_jury(viewer_) &&
            (team == nullptr || !contest::may_see(viewer_, *team)))
            return;
        add_or_remove(Type::teams, id);
        add(Type::awards);
        if (contest::is_jury(viewer_) || contest::is_own(viewer_, id)) return;
        for (const contest::ContestSubmission* submission : state_.submissions_of(id))
            add_or_remove_submission(*submission);
    }

    /// The submission object is sent only if it is new. A later event usually means that the current judging
    /// has changed, and sending the submission again would reveal that during the freeze.
    void add_submission(const contest::ContestSubmission& submission, bool is_new) {
        if (is_new) add(Type::submissions, std::to_string(submission.id));
        for (const contest::Judging* judging : state_.judgings_of(submission.id))
            add_judging(*judging, judging->id == submission.judging_id);
    }

    void add_judging(const contest::Judging& judging, bool has_runs) {
        const contest::ContestSubmission& submission = state_.submissions.at(judging.submission_id);
        if (!shows_result(submission)) return;
        add(Type::judgements, std::to_string(judging.id));
        if (has_runs && contest::is_jury(viewer_)) add(Type::runs, std::to_string(judging.id));
        add(Type::awards);
        if (!judging.outcome || submission.is_practice) return;
        if (judging.id == submission.judging_id) {
            if (judging.has_result())
                note_new_scores(submission.team_id, submission.problem_id,
                                {submission.contest_time, submission.id});
        } else if (may_have_been_told(judging, submission)) {
            // The ICPC tools ignore the property `current` in a live feed and use the last judgement, so the
            // current judgement is sent again.
            add(Type::judgements, std::to_string(submission.judging_id));
        }
    }

    bool may_have_been_told(const contest::Judging& judging,
                            const contest::ContestSubmission& submission) const {
        if (!contest::may_see(viewer_, state_.teams.at(submission.team_id))) return false;
        if (judging.rejudge_id == 0) return judging.has_result() || contest::is_jury(viewer_);
        return judging.has_result() &&
               state_.rejudges.at(judging.rejudge_id).state == contest::RejudgeState::applied;
    }

    /// A judgement's score includes the test groups that earlier submissions won, so it changes when an
    /// earlier result does.
    void note_new_scores(const std::string& team_id, const std::string& problem_id, contest::Arrival after) {
        if (state_.settings.scoring != contest::Scoring::ioi) return;
        contest::Arrival& earliest = new_scores_.try_emplace({team_id, problem_id}, after).first->second;
        earliest = std::min(earliest, after);
    }

    bool shows_result(const contest::ContestSubmission& submission) const {
        return contest::may_see_result(viewer_, submission, state_.schedule, read_view_.now);
    }

    const contest::Viewer& viewer_;
    contest::ReadView read_view_;
    const contest::ContestState& state_;
    FeedCursor from_;
    FeedCursor to_;
    std::set<Step> steps_;
    /// Maps a team and a problem to the arrival after which the judgements' scores may have changed.
    std::map<std::pair<std::string, std::string>, contest::Arrival> new_scores_;
};

std::string text_of(const FeedCursor& cursor) {
    return fmt::format("{}_{}_{}", cursor.event, static_cast<int>(cursor.stage),
                       cursor.frozen_from ? cursor.frozen_from->count() + 1 : 0);
}

}  // namespace

FeedCursor cursor_of(const contest::ReadView& read_view) {
    const contest::Schedule& schedule = read_view->schedule;
    const contest::Phase phase = schedule.phase(read_view.now);
    const Stage stage = updates_have_ended(schedule, read_view.now) ? Stage::over
                        : phase == contest::Phase::ended            ? Stage::ended
                        : phase == contest::Phase::before           ? Stage::before
                                                                    : Stage::started;
    return {read_view.last_event, stage,
            schedule.is_frozen(read_view.now) ? schedule.hidden_from(read_view.now) : std::nullopt};
}

bool Step::operator<(const Step& other) const {
    const auto place = [](const Step& step) {
        const bool removes = step.action == Action::remove;
        // Shorter keys come first, which sorts numeric keys by value.
        return std::tuple(step.type == Type::state, removes, static_cast<int>(step.type) * (removes ? -1 : 1),
                          step.action, step.key.size(), std::string_view(step.key));
    };
    return place(*this) < place(other);
}

std::vector<Step> plan_round(const ApiView& view, const FeedCursor& from, const FeedCursor& to) {
    const bool is_first = from.stage == Stage::nothing_yet;
    const std::vector<contest::StoredEvent> events =
        is_first ? std::vector<contest::StoredEvent>() : view.store.events_between(from.event, to.event);
    Planner planner(view, from, to);
    for (const contest::StoredEvent& event : events) planner.add_event(event);
    is_first ? planner.add_everything() : planner.add_what_the_clock_changed();
    planner.add_new_scores();
    return planner.steps();
}

std::string token_of(const FeedPosition& position, const ApiView& view) {
    return encrypt_with(
        view.store.secret(),
        fmt::format("{}_{}_{}_{}_{}_{}", text_of(position.from), text_of(position.to),
                    static_cast<int>(position.step.type), static_cast<int>(position.step.action),
                    position.told, position.step.key));
}

FeedPosition position_of(std::string_view token, const ApiView& view) {
    const std::string text = decrypt_with(view.store.secret(), token).value_or("");
    std::string_view rest = text;
    const auto number = [&](auto limit) {
        const std::string_view digits = rest.substr(0, rest.find('_'));
        rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
        return static_cast<decltype(limit)>(
            std::min(contest::parse_id(digits), static_cast<contest::Id>(limit)));
    };
    const auto cursor = [&] {
        FeedCursor read{number(std::numeric_limits<contest::Id>::max()), number(Stage::over)};
        if (const contest::Id frozen = number(contest::longest_contest.count() + 1); frozen > 0)
            read.frozen_from = contest::Milliseconds(frozen - 1);
        return read;
    };
    FeedPosition position{
        cursor(), cursor(), {number(Type::state), number(Action::remove)}, number(std::size_t{1'000'000})};
    position.step.key = rest;
    if (text.empty() || !view.store.has_event(position.to.event))
        throw contest::RuleViolation(
            "That since_token is not from this feed. Read the feed again without one.");
    return position;
}

}  // namespace grader::server::api
