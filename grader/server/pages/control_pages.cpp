#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/outages.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/pages/handlers.hpp"
#include "server/pages/layout.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t audit_entries_on_a_page = 200;

contest::Milliseconds typed_span(const std::string& typed) {
    const std::string_view text = trim(typed);
    const bool is_negative = text.starts_with('-');
    const std::optional<contest::Milliseconds> span =
        contest::parse_span(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
    if (!span)
        throw contest::RuleViolation(
            fmt::format("{} is no length of time. Give minutes, or H:MM.", in_quotes(text)));
    return is_negative ? -*span : *span;
}

json::array outage_list(const contest::ReadView& read_view) {
    const contest::Schedule& schedule = read_view->schedule;
    json::array outages;
    for (const contest::Outage& outage : schedule.outages) {
        const bool is_counted = schedule.counts_as_pause(outage);
        bool may_change = true;
        try {
            contest::Schedule(schedule).count_as_pause(outage, !is_counted, read_view.now);
        } catch (const contest::RuleViolation&) {
            may_change = false;
        }
        outages.push_back({{"from", outage.from.time_since_epoch().count()},
                           {"text", contest::outage_text(read_view.state, outage)},
                           {"is_counted", is_counted},
                           {"may_change", may_change}});
    }
    return outages;
}

/// Describes what "Take it back" would restore. The text is empty if there is nothing to restore.
std::string previous_lengths_text(const contest::Schedule& schedule) {
    if (!schedule.previous || *schedule.previous == schedule.lengths()) return "";
    if (schedule.previous->duration != schedule.duration)
        return "a length of " + contest::format_span(schedule.previous->duration);
    return schedule.previous->freeze_duration == contest::Milliseconds::zero()
               ? "no freeze"
               : "a freeze of " + contest::format_span(schedule.previous->freeze_duration);
}

std::string change_clock_as_typed(RequestContext& context, const std::string& action,
                                  const std::string& value) {
    contest::Repository& repository = context.repository;
    const contest::Actor admin = context.actor();
    const std::string zone = repository.read()->settings.time_zone;
    const bool is_now = ascii_lower(trim(value)) == "now";
    if (action == "set_start") {
        if (is_now) return contest::control_clock(repository, admin, contest::ClockAction::start_now);
        if (trim(value).empty())
            throw contest::RuleViolation(R"(Give the start, such as "10:00", "2026-10-05 10:00" or "now".)");
        return contest::set_start(repository, admin, contest::typed_time_after(zone, value, context.began));
    }
    if (action == "set_end") {
        if (is_now) return contest::control_clock(repository, admin, contest::ClockAction::end_now);
        const Timestamp earliest =
            std::max(context.began, repository.read()->schedule.start.value_or(context.began));
        return contest::set_end(repository, admin, contest::typed_time_after(zone, value, earliest));
    }
    if (action == "clear_start") return contest::set_start(repository, admin, std::nullopt);
    if (action == "extend") return contest::extend(repository, admin, typed_span(value));
    if (action != "set_freeze") throw contest::RuleViolation("There is no such action.");
    return contest::set_freeze(repository, admin, std::chrono::abs(typed_span(value)));
}

}  // namespace

HandlerResult control_page(RequestContext& context) {
    const contest::ReadView read_view = context.repository.read();
    const contest::Schedule& schedule = read_view->schedule;
    const contest::ContestSettings& settings = read_view->settings;
    const contest::Phase phase = schedule.phase(read_view.now);
    const bool is_frozen = schedule.is_frozen(read_view.now);
    const bool is_on = phase == contest::Phase::running || phase == contest::Phase::paused;
    const bool may_set_start = read_view->submissions.empty() && !schedule.finalised;
    const auto shown = [&](const std::optional<Timestamp>& moment) {
        return moment ? contest::shown_time(read_view.state, *moment) : "";
    };
    const std::vector<std::string> obstacles =
        contest::obstacles_to_finalising(read_view.state, read_view.now);
    return View{
        "control",
        "Control",
        {{"clock", clock_values(read_view)},
         {"zone", settings.time_zone},
         {"start", shown(schedule.start)},
         {"end", shown(schedule.moment_of(schedule.duration))},
         {"length", contest::format_span(schedule.duration)},
         {"freeze", schedule.freeze_duration > contest::Milliseconds::zero()
                        ? contest::format_span(schedule.freeze_duration)
                        : ""},
         {"thawed", shown(schedule.thawed)},
         {"finalised", shown(schedule.finalised)},
         {"scoring", settings.scoring == contest::Scoring::ioi ? "IOI" : "ICPC"},
         {"size", count_of(read_view->teams.size(), "team") + ", " +
                      count_of(read_view->submissions.size(), "submission")},
         {"is_frozen", is_frozen},
         {"has_ended", phase == contest::Phase::ended},
         {"phase", static_cast<int>(phase)},
         {"is_on", is_on},
         {"may_start", !is_on && may_set_start},
         {"may_set_start", may_set_start},
         {"previous", previous_lengths_text(schedule)},
         {"has_outages", !schedule.outages.empty()},
         {"outages", outage_list(read_view)},
         {"may_pause", phase == contest::Phase::running},
         {"may_resume", phase == contest::Phase::paused},
         {"may_freeze", is_on && !is_frozen},
         {"may_set_freeze", phase != contest::Phase::ended},
         {"may_extend", !schedule.is_thawed(read_view.now) && !schedule.finalised},
         {"may_finalise", obstacles.empty() && !schedule.finalised},
         {"obstacles", phase == contest::Phase::ended && !schedule.finalised ? join(obstacles, "; ") : ""},
         {"registration", settings.allows_registration},
         {"trials", settings.allows_trials},
         {"practice", settings.allows_practice}}};
}

HandlerResult post_clock(RequestContext& context) {
    static const std::map<std::string, contest::ClockAction> buttons = {
        {"start", contest::ClockAction::start_now}, {"pause", contest::ClockAction::pause},
        {"resume", contest::ClockAction::resume},   {"freeze", contest::ClockAction::freeze},
        {"end", contest::ClockAction::end_now},     {"take_back", contest::ClockAction::take_back},
        {"thaw", contest::ClockAction::thaw},       {"finalise", contest::ClockAction::finalise}};
    const std::string action = context.form.text("action");
    return Redirect{"/admin",
                    buttons.contains(action)
                        ? contest::control_clock(context.repository, context.actor(), buttons.at(action))
                        : change_clock_as_typed(context, action, context.form.text("value"))};
}

HandlerResult post_outage_choice(RequestContext& context) {
    const std::string action = context.form.text("action");
    const contest::OutageChoice choice = action == "count"     ? contest::OutageChoice::count_as_pause
                                         : action == "uncount" ? contest::OutageChoice::stop_counting
                                                               : contest::OutageChoice::acknowledge;
    return Redirect{
        "/admin", contest::decide_on_outage(context.repository, context.actor(),
                                            Timestamp(contest::Milliseconds(context.id_argument())), choice)};
}

HandlerResult post_options(RequestContext& context) {
    const auto is_on = [&](const char* name) { return !context.form.text(name).empty(); };
    contest::set_options(context.repository, context.actor(),
                         {is_on("registration"), is_on("trials"), is_on("practice")});
    return Redirect{"/admin", "The options are saved."};
}

HandlerResult audit_page(RequestContext& context) {
    const auto skipped = static_cast<std::size_t>(
        std::min<contest::Id>(contest::parse_id(context.query("skip")), 1'000'000'000));
    const std::vector<contest::AuditEntry> entries =
        context.service.store.audit_log(skipped, audit_entries_on_a_page);
    const contest::ReadView read_view = context.repository.read();
    json::array rows;
    for (const contest::AuditEntry& entry : entries)
        rows.push_back({{"time", contest::shown_time(read_view.state, entry.time)},
                        {"who", entry.who},
                        {"action", printable(entry.action)}});
    const bool may_have_more = entries.size() == audit_entries_on_a_page;
    return View{"audit",
                "Audit log",
                {{"rows", std::move(rows)},
                 {"older", may_have_more ? json::value(skipped + entries.size()) : json::value()}}};
}

}  // namespace grader::server::pages
