// This file has a site's first page, and the standings of its series.
#include <algorithm>

#include "contest/actions/control.hpp"
#include "contest/actions/errors.hpp"
#include "server/callers.hpp"
#include "server/site.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/series.hpp"

namespace grader::server::pages {
namespace {

bool is_visible(const RequestContext& context, const HostedContest& hosted) {
    return may_see_contest(hosted, caller_of(hosted, context.caller).viewer);
}

/// Lists the contests that have not ended, soonest first, and then the others, latest first.
json::array contest_values(const RequestContext& context) {
    std::multimap<std::pair<bool, std::int64_t>, json::object> ordered;
    for (const auto& [id, hosted] : context.hosted.site->contests()) {
        if (!is_visible(context, *hosted)) continue;
        const contest::ReadView read_view = hosted->service.repository.read();
        const contest::Schedule& schedule = read_view->schedule;
        const contest::Phase phase = schedule.phase(read_view.now);
        const bool has_ended = phase == contest::Phase::ended;
        const std::int64_t start = schedule.start.value_or(Timestamp::max()).time_since_epoch().count();
        ordered.emplace(
            std::pair(has_ended, has_ended ? -start : start),
            json::object{
                {"id", id},
                {"name", read_view->settings.name},
                {"length", contest::format_span(schedule.duration)},
                {"start", schedule.start
                              ? contest::shown_time(read_view.state,
                                                    std::chrono::floor<std::chrono::minutes>(*schedule.start))
                              : ""},
                {"stage", has_ended                         ? "ended"
                          : phase == contest::Phase::before ? "coming"
                                                            : "running"},
                {"tone", has_ended                         ? "note"
                         : phase == contest::Phase::before ? "waiting"
                                                           : "good"}});
    }
    json::array contests;
    for (auto& [order, values] : ordered) contests.push_back(std::move(values));
    return contests;
}

json::array series_rows(const std::vector<site::SeriesRow>& ranked) {
    json::array rows;
    for (const site::SeriesRow& row : ranked) {
        json::array cells;
        for (const std::optional<site::SeriesResult>& result : row.results)
            cells.push_back({{"points", result ? result->points.rounded(2).to_string() : "–"},
                             {"is_dropped", result && !row.counts[cells.size()]}});
        rows.push_back({{"rank", row.rank},
                        {"name", row.name},
                        {"total", row.points.rounded(2).to_string()},
                        {"penalty", row.penalty / std::chrono::minutes(1)},
                        {"cells", std::move(cells)}});
    }
    return rows;
}

}  // namespace

HandlerResult site_home_page(RequestContext& context) {
    const Site& site = *context.hosted.site;
    json::array courses;
    for (const site::CourseService* service : site.courses()) {
        const std::shared_ptr<const site::LoadedCourse> course = service->course();
        if (const site::CourseRole role = course->role_of(context.viewer()); role != site::CourseRole::none)
            courses.push_back({{"id", course->id},
                               {"name", course->settings.name},
                               {"is_staff", role == site::CourseRole::staff}});
    }
    json::array series;
    for (const std::shared_ptr<const site::SiteSettings> settings = site.settings();
         const site::Series& one : settings->series)
        series.push_back({{"id", one.id}, {"name", one.name}});
    json::array contests = contest_values(context);
    const std::size_t problems = context.repository.read()->problems_in_order().size();
    const bool is_guest = context.viewer().role == contest::Role::guest;
    if (contests.empty() && series.empty() && problems == 0) {
        if (is_guest) return Redirect{"/login"};
        if (courses.size() == 1)
            return Redirect{"/courses/" + std::string(courses.front().at("id").as_string())};
    }
    return View{.name = "home",
                .title = "Home",
                .values = {{"site", site.settings()->name},
                           {"is_guest", is_guest},
                           {"is_admin", context.viewer().role == contest::Role::admin},
                           {"is_empty", courses.empty() && contests.empty() && problems == 0},
                           {"has_courses", !courses.empty()},
                           {"courses", std::move(courses)},
                           {"has_contests", !contests.empty()},
                           {"contests", std::move(contests)},
                           {"has_series", !series.empty()},
                           {"series", std::move(series)},
                           {"problems", problems > 0 ? count_of(problems, "problem") : ""}},
                .extras = {"course.css"}};
}

HandlerResult series_page(RequestContext& context) {
    const std::shared_ptr<const site::SiteSettings> settings = context.hosted.site->settings();
    const auto series = std::ranges::find(settings->series, context.arguments.front(), &site::Series::id);
    if (series == settings->series.end()) throw contest::NotFound("There is no such series.");
    const Site::Contests contests = context.hosted.site->contests();
    std::vector<std::vector<site::SeriesResult>> results;
    json::array columns;
    bool is_incomplete = false;
    for (const std::string& id : series->contests) {
        const auto found = contests.find(id);
        is_incomplete = is_incomplete || found == contests.end() || !is_visible(context, *found->second);
        if (found == contests.end() || !is_visible(context, *found->second)) continue;
        const contest::Repository& repository = found->second->service.repository;
        const contest::ReadView read_view = repository.read();
        results.push_back(site::series_results_of(read_view.state, repository.public_scoreboard(read_view)));
        columns.push_back({{"id", id},
                           {"name", read_view->settings.name},
                           {"is_frozen", read_view->schedule.is_frozen(read_view.now)}});
    }
    return View{.name = "series",
                .title = series->name,
                .values = {{"columns", std::move(columns)},
                           {"rows", series_rows(site::rank_series(results, series->best))},
                           {"is_incomplete", is_incomplete},
                           {"best", series->best > 0 ? count_of(series->best, "contest") : ""}},
                .extras = {"course.css"}};
}

}  // namespace grader::server::pages
