#include <fmt/core.h>

#include <algorithm>
#include "base/display.hpp"
#include "service/control.hpp"
#include "service/packages.hpp"
#include "service/results.hpp"
#include "service/typed_text.hpp"
#include "web/frame.hpp"
#include "web/routes.hpp"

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

}  // namespace

Answer control_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    const Schedule& schedule = reading->schedule;
    const ContestSettings& settings = reading->settings;
    const Phase phase = schedule.phase(reading.now);
    const bool is_frozen = schedule.is_frozen(reading.now);
    const bool is_on = phase == Phase::running || phase == Phase::paused;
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
         {"may_start", !is_on && reading->submissions.empty()},
         {"may_set_start", reading->submissions.empty()},
         {"may_pause", phase == Phase::running},
         {"may_resume", phase == Phase::paused},
         {"may_freeze", is_on && !is_frozen},
         {"may_set_freeze", phase != Phase::ended && !is_frozen},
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
        {"thaw", ClockAction::thaw},       {"finalise", ClockAction::finalise}};
    Service& service = visit.service;
    const std::string action = visit.form.text("action");
    const std::string value = visit.form.text("value");
    const std::string zone = service.ledger.read()->settings.time_zone;
    if (buttons.contains(action)) {
        control_clock(service, visit.viewer(), buttons.at(action));
    } else if (action == "set_start") {
        set_start(service, visit.viewer(),
                  trim(value).empty() ? std::nullopt : std::optional(typed_moment(zone, value)));
    } else if (action == "set_end") {
        set_end(service, visit.viewer(), typed_moment(zone, value));
    } else if (action == "extend") {
        extend(service, visit.viewer(), typed_span(value));
    } else if (action == "set_freeze") {
        set_freeze(service, visit.viewer(), std::chrono::abs(typed_span(value)));
    } else {
        throw Refusal("There is no such action.");
    }
    return Redirect{"/admin", "Done."};
}

Answer take_switches(Visit& visit) {
    const auto is_on = [&](const char* name) { return !visit.form.text(name).empty(); };
    set_switches(visit.service, visit.viewer(), {is_on("registration"), is_on("trials"), is_on("practice")});
    return Redirect{"/admin", "The options are saved."};
}

Answer problems_page(Visit& visit) {
    const Reading reading = visit.service.ledger.read();
    json::array rows;
    for (const ContestProblem* problem : reading->problems_in_order()) {
        const Problem& judged = visit.service.shelf.get(problem->package).problem;
        const auto stale =
            static_cast<std::size_t>(std::ranges::count_if(reading->submissions, [&](const auto& entry) {
                const std::string& package = reading->judging_of(entry.second).package;
                return entry.second.problem_id == problem->id && !package.empty() &&
                       package != problem->package;
            }));
        rows.push_back(
            {{"id", problem->id},
             {"badge", problem_badge(*problem)},
             {"stale", stale > 0 ? count_of(stale, "verdict") : ""},
             {"name", title_of(visit.service, *problem)},
             {"facts", fmt::format("{}, {}, {}; version {}", count_of(judged.tests.size(), "test"),
                                   format_time_limit(judged.limits.time), format_size(judged.limits.memory),
                                   problem->package.substr(0, 8))}});
    }
    return View{"packages", "Packages", {{"rows", std::move(rows)}}};
}

Answer take_package(Visit& visit) {
    std::optional<std::string_view> upload;
    if (visit.form.text("from") != "folder") {
        if (visit.form.uploads.size() != 1) throw Refusal("Choose the package's zip.");
        upload = visit.form.uploads.front().content;
    }
    return Redirect{"/admin/problems", replace_package(visit.service, visit.viewer(), visit.arguments.front(),
                                                       upload, visit.stop)};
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
