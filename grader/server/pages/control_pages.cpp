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

Span typed_span(const std::string& typed) {
    const std::string_view text = trim(typed);
    const bool is_negative = text.starts_with('-');
    const std::optional<Span> span = parse_span(text.substr(is_negative || text.starts_with('+') ? 1 : 0));
    if (!span) throw Refusal(fmt::format("{} is no length of time. Give minutes, or H:MM.", in_quotes(text)));
    return is_negative ? -*span : *span;
}

json::array outage_list(const Reading& reading) {
    const Schedule& schedule = reading->schedule;
    json::array outages;
    for (const Outage& outage : schedule.outages) {
        const bool is_counted = schedule.counts_as_pause(outage);
        bool may_change = true;
        try {
            Schedule(schedule).count_as_pause(outage, !is_counted, reading.now);
        } catch (const Refusal&) {
            may_change = false;
        }
        outages.push_back({{"from", outage.from.time_since_epoch().count()},
                           {"text", outage_text(reading.state, outage)},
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
    return schedule.previous->freeze_duration == Span::zero()
               ? "no freeze"
               : "a freeze of " + format_span(schedule.previous->freeze_duration);
}

std::string change_clock_as_typed(Visit& visit, const std::string& action, const std::string& value) {
    Service& service = visit.service;
    const Actor admin = visit.actor();
    const std::string zone = service.ledger.read()->settings.time_zone;
    const bool is_now = ascii_lower(trim(value)) == "now";
    if (action == "set_start") {
        if (is_now) return control_clock(service, admin, ClockAction::start_now);
        if (trim(value).empty())
            throw Refusal(R"(Give the start, such as "10:00", "2026-10-05 10:00" or "now".)");
        return set_start(service, admin, typed_moment_after(zone, value, visit.began));
    }
    if (action == "set_end") {
        if (is_now) return control_clock(service, admin, ClockAction::end_now);
        const Moment earliest =
            std::max(visit.began, service.ledger.read()->schedule.start.value_or(visit.began));
        return set_end(service, admin, typed_moment_after(zone, value, earliest));
    }
    if (action == "clear_start") return set_start(service, admin, std::nullopt);
    if (action == "extend") return extend(service, admin, typed_span(value));
    if (action != "set_freeze") throw Refusal("There is no such action.");
    return set_freeze(service, admin, std::chrono::abs(typed_span(value)));
}

}  // namespace

Answer control_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Schedule& schedule = reading->schedule;
    const ContestSettings& settings = reading->settings;
    const Phase phase = schedule.phase(reading.now);
    const bool is_frozen = schedule.is_frozen(reading.now);
    const bool is_on = phase == Phase::running || phase == Phase::paused;
    const bool may_set_start = reading->submissions.empty() && !schedule.finalised;
    const auto shown = [&](const std::optional<Moment>& moment) {
        return moment ? shown_moment(reading.state, *moment) : "";
    };
    const std::vector<std::string> obstacles = obstacles_to_finalising(reading.state, reading.now);
    return View{
        "control",
        "Control",
        {{"clock", clock_values(reading)},
         {"zone", settings.time_zone},
         {"start", shown(schedule.start)},
         {"end", shown(schedule.moment_of(schedule.duration))},
         {"length", format_span(schedule.duration)},
         {"freeze", schedule.freeze_duration > Span::zero() ? format_span(schedule.freeze_duration) : ""},
         {"thawed", shown(schedule.thawed)},
         {"finalised", shown(schedule.finalised)},
         {"scoring", settings.scoring == Scoring::ioi ? "IOI" : "ICPC"},
         {"size", count_of(reading->teams.size(), "team") + ", " +
                      count_of(reading->submissions.size(), "submission")},
         {"is_frozen", is_frozen},
         {"has_ended", phase == Phase::ended},
         {"phase", static_cast<int>(phase)},
         {"is_on", is_on},
         {"may_start", !is_on && may_set_start},
         {"may_set_start", may_set_start},
         {"previous", previous_lengths_text(schedule)},
         {"has_outages", !schedule.outages.empty()},
         {"outages", outage_list(reading)},
         {"may_pause", phase == Phase::running},
         {"may_resume", phase == Phase::paused},
         {"may_freeze", is_on && !is_frozen},
         {"may_set_freeze", phase != Phase::ended},
         {"may_extend", !schedule.is_thawed(reading.now) && !schedule.finalised},
         {"may_finalise", obstacles.empty() && !schedule.finalised},
         {"obstacles", phase == Phase::ended && !schedule.finalised ? join(obstacles, "; ") : ""},
         {"registration", settings.allows_registration},
         {"trials", settings.allows_trials},
         {"practice", settings.allows_practice}}};
}

Answer control_the_clock(Visit& visit) {
    static const std::map<std::string, ClockAction> buttons = {
        {"start", ClockAction::start_now}, {"pause", ClockAction::pause},
        {"resume", ClockAction::resume},   {"freeze", ClockAction::freeze},
        {"end", ClockAction::end_now},     {"take_back", ClockAction::take_back},
        {"thaw", ClockAction::thaw},       {"finalise", ClockAction::finalise}};
    const std::string action = visit.form.text("action");
    return Redirect{"/admin", buttons.contains(action)
                                  ? control_clock(visit.service, visit.actor(), buttons.at(action))
                                  : change_clock_as_typed(visit, action, visit.form.text("value"))};
}

Answer take_outage_choice(Visit& visit) {
    const std::string action = visit.form.text("action");
    const OutageChoice choice = action == "count"     ? OutageChoice::count_as_pause
                                : action == "uncount" ? OutageChoice::stop_counting
                                                      : OutageChoice::acknowledge;
    return Redirect{"/admin",
                    decide_on_outage(visit.service, visit.actor(), Moment(Span(visit.serial())), choice)};
}

Answer take_switches(Visit& visit) {
    const auto is_on = [&](const char* name) { return !visit.form.text(name).empty(); };
    set_switches(visit.service, visit.actor(), {is_on("registration"), is_on("trials"), is_on("practice")});
    return Redirect{"/admin", "The options are saved."};
}

Answer audit_page(Visit& visit) {
    const auto skipped =
        static_cast<std::size_t>(std::min<Serial>(serial_in(visit.query("skip")), 1'000'000'000));
    const std::vector<AuditEntry> entries = visit.service.store.audit_log(skipped, audit_entries_on_a_page);
    const Reading reading = visit.service.ledger.read();
    json::array rows;
    for (const AuditEntry& entry : entries)
        rows.push_back({{"time", shown_moment(reading.state, entry.time)},
                        {"who", entry.who},
                        {"action", printable(entry.action)}});
    const bool may_have_more = entries.size() == audit_entries_on_a_page;
    return View{"audit",
                "Audit log",
                {{"rows", std::move(rows)},
                 {"older", may_have_more ? json::value(skipped + entries.size()) : json::value()}}};
}

}  // namespace grader::web
