// This file has the pages on which a course's staff look after a whole class's work on one assignment.
#include <algorithm>

#include <fmt/format.h>

#include "base/display.hpp"
#include "contest/actions/errors.hpp"
#include "server/pages/responses.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/marking.hpp"
#include "site/courses/overview.hpp"
#include "site/courses/regrading.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t max_listed_students = 20;
constexpr std::size_t max_listed_failures = 10;
constexpr std::size_t max_listed_changes = 2000;

json::object student_link(const RequestContext& context, const site::CourseView& view, std::size_t student) {
    return {{"name", shown_name(view->students[student])},
            {"link", marking_path(context, context.arguments.at(1), view->students[student])}};
}

json::object student_links(const RequestContext& context, const site::CourseView& view,
                           const std::vector<std::size_t>& students) {
    json::array links;
    for (const std::size_t student :
         std::span(students).first(std::min(students.size(), max_listed_students)))
        links.push_back(student_link(context, view, student));
    const std::size_t more = students.size() - links.size();
    return {{"count", count_of(students.size(), "student")},
            {"students", std::move(links)},
            {"more", more > 0 ? json::value(more) : json::value()}};
}

json::object overview_values(const RequestContext& context, const site::CourseView& view,
                             const site::ServedAssignment& served, std::size_t task) {
    const site::TaskOverview overview = site::overview_of(view, served, task);
    json::array stuck;
    for (const site::StuckStudent& one :
         std::span(overview.stuck).first(std::min(overview.stuck.size(), max_listed_students))) {
        json::object row = student_link(context, view, one.student);
        row["tries"] = one.tries;
        row["cause"] = printable_line(one.cause);
        stuck.push_back(std::move(row));
    }
    json::array alike;
    for (const site::AlikeFailure& failure :
         std::span(overview.alike).first(std::min(overview.alike.size(), max_listed_failures))) {
        json::object group = student_links(context, view, failure.students);
        group["cause"] = printable_line(failure.cause);
        group["hand_ins"] = fmt::format("{}", fmt::join(failure.hand_ins, " "));
        group["form_id"] = fmt::format("alike-{}-{}", task, alike.size());
        alike.push_back(std::move(group));
    }
    const std::size_t more_stuck = overview.stuck.size() - stuck.size();
    return {{"task", served.assignment.tasks[task].id},
            {"passing", overview.passing},
            {"failing", overview.tried - overview.passing - overview.waiting - overview.undecided.size()},
            {"not_begun", view->students.size() - overview.tried},
            {"waiting", overview.waiting > 0 ? json::value(overview.waiting) : json::value()},
            {"undecided",
             overview.undecided.empty() ? json::value() : student_links(context, view, overview.undecided)},
            {"has_stuck", !stuck.empty()},
            {"stuck", std::move(stuck)},
            {"more_stuck", more_stuck > 0 ? json::value(more_stuck) : json::value()},
            {"has_alike", !alike.empty()},
            {"alike", std::move(alike)}};
}

}  // namespace

HandlerResult class_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::size_t index = visible_assignment(context, view);
    const site::ServedAssignment& served = *view->assignments[index];
    View page = course_view(context, *view.course, served.id, "class", served.assignment.name);
    json::array tasks;
    for (std::size_t task = 0; task < served.tasks.size(); ++task)
        tasks.push_back(overview_values(context, view, served, task));
    const ListPage list = page_of_students(context, *view.course);
    json::array rows;
    for (const std::size_t student : list.indices) {
        const site::StudentRecord record = site::record_of(view, student, site::Sight::staff);
        json::object row = student_link(context, view, student);
        row["student_id"] = view->students[student].student.id;
        row["tries"] = record.assignments[index].times.size();
        row["grade"] = shown_grade(record, index).values();
        rows.push_back(std::move(row));
    }
    page.values["tasks"] = std::move(tasks);
    page.values["rows"] = std::move(rows);
    page.values["pages"] = list.markup;
    page.values["has_new_tests"] = served.offered != nullptr;
    page.values["is_released"] =
        view.database->value("SELECT are_marks_released FROM assignments WHERE id = ?",
                             {json::string(served.id)}) == 1;
    return page;
}

HandlerResult post_release(RequestContext& context) {
    const bool is_released = context.form.text("action") != "hide";
    contest::Actor staff = context.actor();
    // Only a page's script can show the question.
    staff.seen = context.is_from_script() ? std::optional<contest::Id>(0) : std::nullopt;
    site::set_marks_released(*context.course, staff, context.arguments.at(1), is_released);
    return Redirect{assignment_path(context, context.arguments.at(1)) + "/class",
                    is_released ? "The marks are released." : "The marks are hidden again."};
}

HandlerResult regrade_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const site::ServedAssignment& served = *view->assignments[visible_assignment(context, view)];
    View page = course_view(context, *view.course, served.id, "regrade", "Regrade");
    const site::RegradeProgress progress = site::regrade_progress(view, served.id);
    page.values["has_new_tests"] = served.offered != nullptr;
    page.values["is_open"] = progress.is_open;
    page.values["errors"] = progress.new_judge_errors > 0
                                ? count_of(static_cast<std::size_t>(progress.new_judge_errors), "program")
                                : "";
    if (progress.waiting > 0) {
        page.values["progress"] = {{"done", std::max<std::int64_t>(progress.programs - progress.waiting, 0)},
                                   {"all", progress.programs}};
        page.extras.emplace_back("polling.js");
        page.is_live = true;
    } else if (progress.is_open) {
        const std::vector<site::GradeChange> changes = site::regrade_changes(view, served.id);
        json::array rows;
        for (const site::GradeChange& change :
             std::span(changes).first(std::min(changes.size(), max_listed_changes))) {
            json::object row = student_link(context, view, change.student);
            row.insert(
                {{"assignment", change.assignment_id}, {"before", change.before}, {"after", change.after}});
            rows.push_back(std::move(row));
        }
        page.values["preview"] = {{"count", count_of(changes.size(), "grade")},
                                  {"has_rows", !rows.empty()},
                                  {"rows", std::move(rows)},
                                  {"token", site::token_of_changes(changes)}};
    }
    return page;
}

HandlerResult post_regrade(RequestContext& context) {
    const std::string& id = context.arguments.at(1);
    visible_assignment(context, context.course->read());
    const std::string path = assignment_path(context, id);
    const std::string action = context.form.text("action");
    if (action == "start") {
        site::start_regrade(*context.course, context.viewer(), id, context.stop);
        return Redirect{path + "/regrade"};
    }
    if (action == "apply") {
        const std::size_t changed =
            site::apply_regrade(*context.course, context.viewer(), id, context.form.text("changes"));
        return Redirect{path + "/class",
                        "The regrade is applied, and has changed " + count_of(changed, "grade") + "."};
    }
    if (action != "cancel") throw contest::RuleViolation("There is no such action.");
    context.course->change(
        [&](const site::CourseView& view) { site::cancel_regrade(view, context.viewer().username, id); });
    return Redirect{path + "/regrade", "The regrade is cancelled."};
}

HandlerResult course_similarity_page(RequestContext& context) {
    const std::string& id = context.arguments.at(1);
    const std::vector<course::SimilarityReport> reports =
        site::similar_programs(*context.course, id, context.stop);
    return whole_page(course::render_similarity_page(
        id, reports, context.hosted.mount.url(assignment_path(context, id) + "/class")));
}

}  // namespace grader::server::pages
