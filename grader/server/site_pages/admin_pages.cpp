// This file has the page on which an admin adds courses and contests to a site, and reads its files again.
#include <algorithm>

#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"
#include "server/site.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/archive.hpp"
#include "site/new_parts.hpp"

namespace grader::server::pages {

HandlerResult site_admin_page(RequestContext& context) {
    const Site& site = *context.hosted.site;
    json::array courses;
    for (const site::CourseService* service : site.courses()) {
        const std::shared_ptr<const site::LoadedCourse> course = service->course();
        courses.push_back({{"id", course->id},
                           {"name", course->settings.name},
                           {"has_findings", !course->findings.empty()},
                           {"facts", count_of(course->students.size(), "student") + ", " +
                                         count_of(course->assignments.size(), "assignment")}});
    }
    json::array contests;
    for (const auto& [id, hosted] : site.contests()) {
        const contest::ReadView read_view = hosted->service.repository.read();
        contests.push_back({{"id", id},
                            {"name", read_view->settings.name},
                            {"may_be_archived", site::may_be_archived(read_view->schedule, read_view.now)},
                            {"facts", count_of(read_view->problems.size(), "problem") + ", " +
                                          count_of(read_view->teams.size(), "team")}});
    }
    return View{
        .name = "site_admin",
        .title = "Site",
        .values = {{"findings", finding_values(site.findings(), site.location().folder)},
                   {"courses", std::move(courses)},
                   {"contests", std::move(contests)},
                   {"is_site", site::kind_of_folder(site.location().folder) == site::FolderKind::site}},
        .extras = {"course.css"},
        .is_live = false};
}

HandlerResult post_site_reload(RequestContext& context) {
    context.hosted.site->load(context.viewer().username);
    return Redirect{"/admin", "The files have been read again."};
}

HandlerResult post_new_course(RequestContext& context) {
    Site& site = *context.hosted.site;
    const std::string id(trim(context.form.text("course")));
    const std::string name = contest::checked_name(context.form.text("name"), "The name");
    site.create("courses", id, context.viewer().username,
                [&](const fs::path& folder) { site::new_course(folder, name, site.settings()->time_zone); });
    return Redirect{"/courses/" + id + "/setup", "The course is made."};
}

HandlerResult post_new_contest(RequestContext& context) {
    Site& site = *context.hosted.site;
    const std::string id(trim(context.form.text("contest")));
    const std::string name = contest::checked_name(context.form.text("name"), "The name");
    site.create("contests", id, context.viewer().username, [&](const fs::path& folder) {
        site::new_site_contest(folder, name, site.settings()->time_zone,
                               std::string(trim(context.form.text("duration"))),
                               context.form.text("scoring") == "score");
    });
    return Redirect{"/contests/" + id + "/admin/problems"};
}

HandlerResult post_archiving(RequestContext& context) {
    const Site::Contests contests = context.hosted.site->contests();
    const auto found = contests.find(context.arguments.front());
    if (found == contests.end()) throw contest::NotFound("There is no such contest.");
    const std::size_t added =
        site::archive_problems(found->second->service.repository, context.repository, context.viewer());
    return Redirect{"/problems", added == 0 ? "The archive has these problems already."
                                            : "The archive has " + count_of(added, "new problem") + "."};
}

}  // namespace grader::server::pages
