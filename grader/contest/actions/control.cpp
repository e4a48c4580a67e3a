#include "contest/actions/control.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/timestamp.hpp"
#include "contest/actions/schedule_change.hpp"

namespace grader::contest {
namespace {

void move_start(Schedule& schedule, const Transaction& transaction, std::optional<Timestamp> start) {
    refuse_if_finalised(transaction.state);
    if (!transaction.state.submissions.empty()) throw RuleViolation(too_late_for_a_new_start);
    // A contest that was ended early, such as a rehearsal, starts again with its full length.
    const bool was_cut_short = schedule.phase(transaction.now) == Phase::ended && schedule.previous &&
                               schedule.previous->duration > schedule.duration;
    const Lengths lengths = was_cut_short ? *schedule.previous : schedule.lengths();
    schedule = {{}, lengths.duration, lengths.freeze_duration};
    schedule.set_start(start, transaction.now);
}

Question question_before(ClockAction action) {
    switch (action) {
        case ClockAction::start_now: return {"Start the contest?", "Start"};
        case ClockAction::pause: return {"Pause the contest?", "Pause"};
        case ClockAction::resume: return {"Resume the contest?", "Resume"};
        case ClockAction::end_now:
            return {"End the contest now?",
                    "End it",
                    {"You can take this back until the thaw or the finalising."}};
        case ClockAction::freeze: return {"Freeze the scoreboard?", "Freeze"};
        case ClockAction::thaw: return {"Thaw the scoreboard?", "Thaw"};
        case ClockAction::take_back: return {"Take the last change back?", "Take it back"};
        case ClockAction::finalise: break;
    }
    return {"Make the results final?",
            "Finalise",
            {"No verdict or rank can change afterwards. This cannot be taken back."}};
}

std::string apply_clock_action(ClockAction action, Schedule& schedule, const Transaction& transaction) {
    switch (action) {
        case ClockAction::start_now:
            if (const Phase phase = schedule.phase(transaction.now);
                phase == Phase::running || phase == Phase::paused)
                throw RuleViolation("The contest has started already.");
            move_start(schedule, transaction, transaction.now);
            return "started the contest";
        case ClockAction::pause: schedule.pause(transaction.now); return "paused the contest";
        case ClockAction::resume: schedule.resume(transaction.now); return "resumed the contest";
        case ClockAction::end_now: schedule.end(transaction.now); return "ended the contest";
        case ClockAction::freeze: schedule.freeze(transaction.now); return "froze the scoreboard";
        case ClockAction::thaw: schedule.thaw(transaction.now); return "thawed the scoreboard";
        case ClockAction::take_back:
            schedule.take_back(transaction.now);
            return "took back the last change of the length or the freeze";
        case ClockAction::finalise: break;
    }
    refuse_if_finalised(transaction.state);
    const std::vector<std::string> obstacles = obstacles_to_finalising(transaction.state, transaction.now);
    if (!obstacles.empty())
        throw RuleViolation("The results cannot be made final yet: " + join(obstacles, "; ") + ".");
    schedule.finalised = transaction.now;
    return "made the results final";
}

}  // namespace

std::string control_clock(Repository& repository, const Actor& admin, ClockAction action) {
    return change_schedule(repository, admin, question_before(action),
                           [&](Schedule& schedule, const Transaction& transaction) {
                               return apply_clock_action(action, schedule, transaction);
                           });
}

Timestamp set_thaw(Repository& repository, const Actor& admin, Timestamp moment) {
    change_schedule(repository, admin, {"Plan the thaw?", "Plan it"},
                    [&](Schedule& schedule, const Transaction& transaction) {
                        moment = std::max(moment, transaction.now);
                        try {
                            schedule.plan_thaw(moment, transaction.now);
                        } catch (const RuleViolation& refusal) {
                            throw Forbidden(refusal.what());
                        }
                        return "set the thaw to " + shown_time(transaction.state, moment);
                    });
    return moment;
}

std::string set_start(Repository& repository, const Actor& admin, std::optional<Timestamp> start,
                      std::optional<Milliseconds> held_countdown) {
    const Question question =
        start ? Question{"Change the start?", "Change it"} : Question{"Take the start back?", "Take it back"};
    return change_schedule(repository, admin, question,
                           [&](Schedule& schedule, const Transaction& transaction) {
                               move_start(schedule, transaction, start);
                               schedule.held_countdown = held_countdown;
                               return start ? "set the start to " + shown_time(transaction.state, *start)
                                            : "took the start back";
                           });
}

std::string set_end(Repository& repository, const Actor& admin, Timestamp end) {
    return change_schedule(
        repository, admin, {"Change the end?", "Change it"},
        [&](Schedule& schedule, const Transaction& transaction) {
            const Phase phase = schedule.phase(transaction.now);
            if (!schedule.start) throw RuleViolation("Set the start first, or give the contest's length.");
            if (phase == Phase::paused)
                throw RuleViolation("A paused contest has no fixed end. Resume it, or extend it.");
            if (end <= std::max(transaction.now, *schedule.start))
                throw RuleViolation(fmt::format("{} lies {}. Give a later time.",
                                                shown_time(transaction.state, end),
                                                end <= transaction.now ? "in the past" : "before the start"));
            schedule.set_duration(phase == Phase::ended ? schedule.duration + (end - transaction.now)
                                                        : schedule.contest_time(end),
                                  transaction.now);
            return "set the end to " + shown_time(transaction.state, end);
        });
}

std::string extend(Repository& repository, const Actor& admin, Milliseconds more) {
    const Question question = more < Milliseconds::zero() ? Question{"Shorten the contest?", "Shorten it"}
                                                          : Question{"Extend the contest?", "Extend it"};
    return change_schedule(repository, admin, question,
                           [&](Schedule& schedule, const Transaction& transaction) {
                               schedule.set_duration(schedule.duration + more, transaction.now);
                               return fmt::format("changed the length by {}, to {}", format_span(more),
                                                  format_span(schedule.duration));
                           });
}

std::string set_freeze(Repository& repository, const Actor& admin, Milliseconds length) {
    return change_schedule(repository, admin, {"Change the freeze?", "Change it"},
                           [&](Schedule& schedule, const Transaction& transaction) {
                               schedule.set_freeze_duration(length, transaction.now);
                               return "set the freeze to the last " + format_span(length);
                           });
}

void set_options(Repository& repository, const Actor& admin, const ContestOptions& options) {
    constexpr const char* subject = "options";
    repository.change([&](Transaction& transaction) {
        refuse_if_stale(transaction, admin, subject);
        ContestSettings settings = transaction.state.settings;
        const auto turn = [&](bool& setting, bool value, const char* name) {
            if (std::exchange(setting, value) != value)
                transaction.note(admin.username, fmt::format("turned {} {}", name, value ? "on" : "off"),
                                 subject);
        };
        turn(settings.allows_registration, options.registration, "registration");
        turn(settings.allows_trials, options.trials, "trial runs");
        turn(settings.allows_practice, options.practice, "practice");
        transaction.put.emplace_back(std::move(settings));
    });
}

std::vector<std::string> obstacles_to_finalising(const ContestState& state, Timestamp now) {
    std::size_t unjudged = 0;
    std::size_t errors = 0;
    for (const auto& [id, submission] : state.submissions) {
        const Judging& judging = state.judging_of(submission);
        if (state.counts(submission) && !judging.has_result()) ++(judging.outcome ? errors : unjudged);
    }
    const auto questions =
        static_cast<std::size_t>(std::ranges::count_if(state.clarifications, [](const auto& entry) {
            return entry.second.is_question() && !entry.second.is_answered;
        }));
    std::vector<std::string> obstacles;
    if (state.schedule.phase(now) != Phase::ended) obstacles.emplace_back("the contest has not ended");
    if (unjudged > 0) obstacles.push_back(count_of(unjudged, "unjudged submission"));
    if (errors > 0) obstacles.push_back(count_of(errors, "judge error"));
    if (questions > 0) obstacles.push_back(count_of(questions, "unanswered question"));
    if (state.open_rejudge() != nullptr) obstacles.emplace_back("an open rejudge");
    return obstacles;
}

std::string shown_time(const ContestState& state, Timestamp moment) {
    return format_timestamp(moment, state.settings.time_zone);
}

}  // namespace grader::contest
