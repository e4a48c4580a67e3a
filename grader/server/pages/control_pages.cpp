#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "contest/actions/control.hpp"
#include "contest/actions/outages.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/pages/layout.hpp"
#include "server/pages/routes.hpp"

namespace grader::web {
namespace {

constexpr std::size_t audit_entries_on_a_page = 200;

Milliseconds typed_span(const std::string& typed) {
    const std::string_view text = trim(typed);
    const bool is_negative = text.starts_with('-');
    const std::optional<Milliseconds> span =
        parse_span(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
    if (!span)
        throw RuleViolation(fmt::format("{} is no length of time. Give minutes, or H:MM.", in_quotes(text)));
    return is_negative ? -*span : *span;
}

json::array outage_list(const ReadView& read_view) {
    const Schedule& schedule = read_view->schedule;
    json::array outages;
    for (const Outage& outage : schedule.outages) {
        const bool is_counted = schedule.counts_as_pause(outage);
        bool may_change = true;
        try {
            Schedule(schedule).count_as_pause(outage, !is_counted, read_view.now);
        } catch (const RuleViolation&) {
            may_change = false;
        }
        outages.push_back({{"from", outage.from.time_since_epoch().count()},
                           {"text", outage_text(read_view.state, outage)},
                           {"is_counted", is_counted},
                           {"may_change", may_change}});
    }
    return outages;
}

/// What the button that takes the last change back would restore. Empty if there is nothing.
std::string previous_lengths_text(const Schedule& schedule) {
    if (!schedule.previous || *schedule.previous == schedule.lengths()) return "";
    if (schedule.previous->duration != schedule.duration)
        return "a length of " + format_span(schedule.previous->duration);
    return schedule.previous->freeze_duration == Milliseconds::zero()
               ? "no freeze"
               : "a freeze of " + format_span(schedule.previous->freeze_duration);
}

std::string change_clock_as_typed(RequestContext& context, const std::string& action,
                                  const std::string& value) {
    Service& service = context.service;
    const Actor admin = context.actor();
    const std::string zone = service.repository.read()->settings.time_zone;
    const bool is_now = ascii_lower(trim(value)) == "now";
    if (action == "set_start") {
        if (is_now) return control_clock(service, admin, ClockAction::start_now);
        if (trim(value).empty())
            throw RuleViolation(R"(Give the start, such as "10:00", "2026-10-05 10:00" or "now".)");
        return set_start(service, admin, typed_moment_after(zone, value, context.began));
    }
    if (action == "set_end") {
        if (is_now) return control_clock(service, admin, ClockAction::end_now);
        const Timestamp earliest =
            std::max(context.began, service.repository.read()->schedule.start.value_or(context.began));
        return set_end(service, admin, typed_moment_after(zone, value, earliest));
    }
    if (action == "clear_start") return set_start(service, admin, std::nullopt);
    if (action == "extend") return extend(service, admin, typed_span(value));
    if (action != "set_freeze") throw RuleViolation("There is no such action.");
    return set_freeze(service, admin, std::chrono::abs(typed_span(value)));
}

}  // namespace

HandlerResult control_page(RequestContext& context) {
    const ReadView read_view = context.service.repository.read();
    const Schedule& schedule = read_view->schedule;
    const ContestSettings& settings = read_view->settings;
    const Phase phase = schedule.phase(read_view.now);
    const bool is_frozen = schedule.is_frozen(read_view.now);
    const bool is_on = phase == Phase::running || phase == Phase::paused;
    const bool may_set_start = read_view->submissions.empty() && !schedule.finalised;
    const auto shown = [&](const std::optional<Timestamp>& moment) {
        return moment ? shown_moment(read_view.state, *moment) : "";
    };
    const std::vector<std::string> obstacles = obstacles_to_finalising(read_view.state, read_view.now);
    return View{
        "control",
        "Control",
        {{"clock", clock_values(read_view)},
         {"zone", settings.time_zone},
         {"start", shown(schedule.start)},
         {"end", shown(schedule.moment_of(schedule.duration))},
         {"length", format_span(schedule.duration)},
         {"freeze",
          schedule.freeze_duration > Milliseconds::zero() ? format_span(schedule.freeze_duration) : ""},
         {"thawed", shown(schedule.thawed)},
         {"finalised", shown(schedule.finalised)},
         {"scoring", settings.scoring == Scoring::ioi ? "IOI" : "ICPC"},
         {"size", count_of(read_view->teams.size(), "team") + ", " +
                      count_of(read_view->submissions.size(), "submission")},
         {"is_frozen", is_frozen},
         {"has_ended", phase == Phase::ended},
         {"phase", static_cast<int>(phase)},
         {"is_on", is_on},
         {"may_start", !is_on && may_set_start},
         {"may_set_start", may_set_start},
         {"previous", previous_lengths_text(schedule)},
         {"has_outages", !schedule.outages.empty()},
         {"outages", outage_list(read_view)},
         {"may_pause", phase == Phase::running},
         {"may_resume", phase == Phase::paused},
         {"may_freeze", is_on && !is_frozen},
         {"may_set_freeze", phase != Phase::ended},
         {"may_extend", !schedule.is_thawed(read_view.now) && !schedule.finalised},
         {"may_finalise", obstacles.empty() && !schedule.finalised},
         {"obstacles", phase == Phase::ended && !schedule.finalised ? join(obstacles, "; ") : ""},
         {"registration", settings.allows_registration},
         {"trials", settings.allows_trials},
         {"practice", settings.allows_practice}}};
}

HandlerResult post_clock(RequestContext& context) {
    static const std::map<std::string, ClockAction> buttons = {
        {"start", ClockAction::start_now}, {"pause", ClockAction::pause},
        {"resume", ClockAction::resume},   {"freeze", ClockAction::freeze},
        {"end", ClockAction::end_now},     {"take_back", ClockAction::take_back},
        {"thaw", ClockAction::thaw},       {"finalise", ClockAction::finalise}};
    const std::string action = context.form.text("action");
    return Redirect{"/admin", buttons.contains(action)
                                  ? control_clock(context.service, context.actor(), buttons.at(action))
                                  : change_clock_as_typed(context, action, context.form.text("value"))};
}

HandlerResult post_outage_choice(RequestContext& context) {
    const std::string action = context.form.text("action");
    const OutageChoice choice = action == "count"     ? OutageChoice::count_as_pause
                                : action == "uncount" ? OutageChoice::stop_counting
                                                      : OutageChoice::acknowledge;
    return Redirect{"/admin", decide_on_outage(context.service, context.actor(),
                                               Timestamp(Milliseconds(context.id_argument())), choice)};
}

HandlerResult post_options(RequestContext& context) {
    const auto is_on = [&](const char* name) { return !context.form.text(name).empty(); };
    set_options(context.service, context.actor(),
                {is_on("registration"), is_on("trials"), is_on("practice")});
    return Redirect{"/admin", "The options are saved."};
}

HandlerResult audit_page(RequestContext& context) {
    const auto skipped =
        static_cast<std::size_t>(std::min<Id>(parse_id(context.query("skip")), 1'000'000'000));
    const std::vector<AuditEntry> entries = context.service.store.audit_log(skipped, audit_entries_on_a_page);
    const ReadView read_view = context.service.repository.read();
    json::array rows;
    for (const AuditEntry& entry : entries)
        rows.push_back({{"time", shown_moment(read_view.state, entry.time)},
                        {"who", entry.who},
                        {"action", printable(entry.action)}});
    const bool may_have_more = entries.size() == audit_entries_on_a_page;
    return View{"audit",
                "Audit log",
                {{"rows", std::move(rows)},
                 {"older", may_have_more ? json::value(skipped + entries.size()) : json::value()}}};
}

}  // namespace grader::web
