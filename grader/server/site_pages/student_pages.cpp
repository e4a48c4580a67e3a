// This file has the pages of a course that a student uses. They show results only from own_record().
#include <algorithm>

#include <fmt/format.h>

#include "base/url.hpp"
#include "base/zip_writer.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/validation.hpp"
#include "course/feedback/feedback.hpp"
#include "course/feedback/wording.hpp"
#include "course/term/opening.hpp"
#include "judge/judge.hpp"
#include "server/pages/choices.hpp"
#include "server/pages/editor.hpp"
#include "server/pages/responses.hpp"
#include "server/pages/statements.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/grading_jobs.hpp"

namespace grader::server::pages {
namespace {

std::string time_text(const std::optional<Timestamp>& time, const course::Assignment& assignment) {
    if (!time) return "";
    // A deadline of 23:59 includes all of that minute, and is shown as it was written.
    const bool ends_a_minute =
        (*time + std::chrono::seconds(1)).time_since_epoch() % std::chrono::minutes(1) ==
        std::chrono::milliseconds(0);
    return format_timestamp(ends_a_minute ? std::chrono::floor<std::chrono::minutes>(*time) : *time,
                            assignment.time_zone);
}

std::string penalty_text(const course::LatePenalty& penalty) {
    Words parts;
    if (penalty.once > 0) parts.push_back(penalty.once.to_string() + "% off");
    if (penalty.per_day > 0) parts.push_back(penalty.per_day.to_string() + "% off for each day begun");
    if (!parts.empty() && penalty.most < 100) parts.push_back("at most " + penalty.most.to_string() + "%");
    return join(parts, ", ");
}

std::string task_path(const RequestContext& context, const site::ServedAssignment& served, std::size_t task) {
    return assignment_path(context, served.id) + "/problems/" +
           percent_encoded(served.assignment.tasks[task].id);
}

const jobs::StoredProblem& texts_of(const RequestContext& context, const site::ServedAssignment& served,
                                    std::size_t task) {
    return context.service.problem_store.get(served.tasks[task].texts);
}

json::array task_values(const RequestContext& context, const site::ServedAssignment& served,
                        std::optional<std::size_t> shown = {}) {
    json::array tasks;
    for (std::size_t index = 0; index < served.tasks.size(); ++index) {
        const course::Task& task = served.assignment.tasks[index];
        const std::optional<Rational> worth = task.worth();
        tasks.push_back({{"link", task_path(context, served, index)},
                         {"name", texts_of(context, served, index).title},
                         {"task", task.id},
                         {"worth", worth ? worth->to_string() + " points" : ""},
                         {"is_shown", index == shown}});
    }
    return tasks;
}

View staff_course_page(const RequestContext& context, const site::CourseView& view) {
    View page = course_view(context, *view.course, "", "staff_course", view->settings.name);
    json::array rows;
    for (const std::shared_ptr<const site::ServedAssignment>& served : view->assignments) {
        const course::Assignment& assignment = served->assignment;
        const site::Database::Row stored =
            site::rows_of(*view.database, "SELECT * FROM assignments WHERE id = ?",
                          {json::string(served->id)})
                .at(0);
        const std::string stage = assignment.is_draft ? "draft"
                                  : !course::has_opened(assignment, view.now)
                                      ? "opens " + time_text(assignment.opens, assignment)
                                  : course::is_due(assignment, {}, view.now) ? "due"
                                                                             : "open";
        rows.push_back({{"id", served->id},
                        {"link", assignment_path(context, served->id) + "/class"},
                        {"name", assignment.name},
                        {"stage", stage},
                        {"deadline", time_text(assignment.deadline, assignment)},
                        {"is_released", site::number_in(stored, "are_marks_released") != 0},
                        {"has_regrade", served->offered || !site::text_in(stored, "regrade").empty()}});
    }
    page.values["rows"] = std::move(rows);
    page.values["students"] = count_of(view->students.size(), "student");
    page.values["findings"] = finding_values(view->findings, view->folder);
    return page;
}

void add_own_standing(json::object& values, const RequestContext& context, const site::CourseView& view,
                      std::size_t index) {
    const site::StudentRecord record = own_record(context, view);
    const course::Assignment& assignment = view->assignments[index]->assignment;
    const std::optional<Timestamp>& extended = record.works[index].student.extended_deadline;
    const site::AssignmentRecord& own = record.assignments[index];
    values["is_student"] = true;
    values["extended"] = time_text(extended, assignment);
    const std::optional<Timestamp> closes = record.closing_time(index);
    values["closes"] =
        closes != course::deadline_with(assignment, extended) ? time_text(closes, assignment) : "";
    if (view->settings.late_days > 0)
        values["late_days"] = fmt::format("{} of {} left", record.term.total.late_days_left.value_or(0),
                                          view->settings.late_days);
    if (assignment.max_attempts)
        values["attempts"] = fmt::format("{} of {} used", own.times.size(), *assignment.max_attempts);
    const auto is_recent = [&](Timestamp time) { return time + std::chrono::days(1) > view.now; };
    if (assignment.max_attempts.value_or(view->settings.submissions_per_day + 1) >
        view->settings.submissions_per_day)
        values["daily_attempts"] =
            fmt::format("{} of {} used in the last 24 hours", std::ranges::count_if(own.times, is_recent),
                        view->settings.submissions_per_day);
    values["closed"] = site::why_no_hand_in(*view.course, record, index, view.now).value_or("");
    values["grade"] = shown_grade(record, index).values();
    values["history"] = hand_ins_markup(context, record, index, course_path(context) + "/hand-ins/");
    if (!own.attempts.empty() || record.term.assignments[index].result.total || !own.marks.empty())
        values["feedback"] =
            course::feedback_markup(site::feedback_on_assignment(view, record, index), false);
}

void add_course_editor(View& page, const RequestContext& context, const site::CourseView& view,
                       std::size_t index, std::size_t task) {
    const site::ServedAssignment& served = *view->assignments[index];
    const course::Task& rules = served.assignment.tasks[task];
    const site::StudentRecord record = own_record(context, view);
    json::object values = {
        {"task", rules.id},
        {"action", assignment_path(context, served.id) + "/hand-ins"},
        {"verb", "Hand in"},
        {"list_title", "Your hand-ins"},
        {"hints", R"({"problems": [], "languages": []})"},
        {"takes_answers", judge::takes_answers(rules.problem)},
        {"languages", language_options(contest::languages_for(context.service.languages, rules.problem))},
        {"closed", site::why_no_hand_in(*view.course, record, index, view.now).value_or("")},
        {"submissions", hand_ins_markup(context, record, index, course_path(context) + "/hand-ins/", task)}};
    const std::vector<course::Attempt>& attempts = record.works[index].attempts;
    if (const auto latest =
            std::ranges::find(attempts.rbegin(), attempts.rend(), task, &course::Attempt::task);
        latest != attempts.rend()) {
        course::StudentView feedback =
            site::feedback_on_hand_in(view, record, index,
                                      record.assignments[index]
                                          .attempts[static_cast<std::size_t>(attempts.rend() - latest - 1)]
                                          .hand_in);
        std::erase_if(feedback.tasks, [&](const course::ShownTask& shown) { return shown.id != rules.id; });
        values["feedback"] = course::feedback_markup(feedback, false);
    }
    render_editor(page, context, draft_page_of(view->id, served.id, rules.id), std::move(values));
}

}  // namespace

HandlerResult course_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    if (is_staff(context)) return staff_course_page(context, view);
    const site::StudentRecord record = own_record(context, view);
    View page = course_view(context, *view.course, "", "course", view->settings.name);
    json::array rows;
    bool is_partial = false;
    for (std::size_t index = 0; index < record.works.size(); ++index) {
        const course::Work& work = record.works[index];
        const course::Assignment& assignment = *work.assignment;
        if (assignment.is_draft) continue;
        json::object row = {
            {"id", view->assignments[index]->id},
            {"name", assignment.name},
            {"deadline",
             time_text(course::deadline_with(assignment, work.student.extended_deadline), assignment)}};
        if (course::has_opened(assignment, view.now)) {
            row["link"] = assignment_path(context, view->assignments[index]->id);
            row["grade"] = shown_grade(record, index).values();
            is_partial = is_partial || work.is_partial;
        } else {
            row["opens"] = time_text(assignment.opens, assignment);
        }
        rows.push_back(std::move(row));
    }
    const course::TermTotal& total = record.term.total;
    page.values["rows"] = std::move(rows);
    page.values["total"] = total.points ? course::points_in_words(total.points, total.worth) : "";
    page.values["is_partial"] = is_partial;
    page.values["dropped"] =
        view->settings.drop_lowest > 0 ? count_of(view->settings.drop_lowest, "assignment") : "";
    if (view->settings.late_days > 0)
        page.values["late_days"] =
            fmt::format("{} of {}", total.late_days_left.value_or(0), view->settings.late_days);
    return page;
}

HandlerResult assignment_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::size_t index = visible_assignment(context, view);
    const site::ServedAssignment& served = *view->assignments[index];
    View page = course_view(context, *view.course, served.id, "assignment", served.assignment.name);
    page.values["tasks"] = task_values(context, served);
    page.values["has_several"] = served.tasks.size() > 1;
    page.values["deadline"] = time_text(served.assignment.deadline, served.assignment);
    page.values["penalty"] = penalty_text(served.assignment.late_penalty);
    page.values["counts"] = view->settings.counts == course::Counts::last
                                ? "Your last program for each problem"
                                : "Your best program for each problem";
    page.values["is_for_groups"] = served.assignment.is_for_groups;
    if (!is_staff(context)) add_own_standing(page.values, context, view, index);
    return page;
}

HandlerResult task_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::size_t index = visible_assignment(context, view);
    const site::ServedAssignment& served = *view->assignments[index];
    const std::size_t task = served.index_of_task(context.arguments.at(2));
    const jobs::StoredProblem& texts = texts_of(context, served, task);
    View page = course_view(context, *view.course, served.id, "problem", texts.title);
    page.values["problems"] = task_values(context, served, task);
    page.values["has_tabs"] = served.tasks.size() > 1;
    page.values["limits"] = limits_text(served.assignment.tasks[task].problem);
    add_statement(page, context, texts, task_path(context, served, task));
    if (!is_staff(context)) add_course_editor(page, context, view, index, task);
    return page;
}

HandlerResult task_attachment_file(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const site::ServedAssignment& served = *view->assignments[visible_assignment(context, view)];
    return attachment_of(context, texts_of(context, served, served.index_of_task(context.arguments.at(2))),
                         context.arguments.at(3));
}

HandlerResult post_hand_in(RequestContext& context) {
    site::HandInRequest request = hand_in_request(context, context.form);
    // A confirmation needs the files to be sent a second time, which only a script can do.
    request.asks_if_late = context.is_from_script() && context.form.text("confirmed").empty();
    return Redirect{fmt::format("{}/hand-ins/{}", course_path(context),
                                site::hand_in(*context.course, std::move(request))),
                    "Your hand-in is stored."};
}

HandlerResult hand_in_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const auto [id, index, time] = openable_hand_in(context, view);
    const site::ServedAssignment& served = *view->assignments[index];
    if (is_staff(context)) {
        const std::vector<std::size_t> authors = site::authors_of(view, id);
        if (authors.empty()) throw contest::NotFound("This hand-in's author is no longer in the course.");
        return Redirect{fmt::format("{}?hand-in={}",
                                    marking_path(context, served.id, view->students[authors.front()]), id)};
    }
    const site::StudentRecord record = own_record(context, view);
    View page =
        course_view(context, *view.course, served.id, "hand_in", "Hand-in for " + served.assignment.name);
    json::array programs;
    for (std::size_t attempt = 0; attempt < record.assignments[index].attempts.size(); ++attempt) {
        if (record.assignments[index].attempts[attempt].hand_in == id)
            programs.emplace_back(program_markup(view, record, index, attempt));
    }
    page.values["time"] =
        format_timestamp(std::chrono::floor<std::chrono::seconds>(time), served.assignment.time_zone);
    page.values["grade"] = shown_grade(record, index).values();
    page.values["feedback"] =
        course::feedback_markup(site::feedback_on_hand_in(view, record, index, id), false);
    page.values["programs"] = std::move(programs);
    page.values["files"] = fmt::format("{}/hand-ins/{}/files", course_path(context), id);
    return page;
}

HandlerResult hand_in_files(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const site::Id id = openable_hand_in(context, view).id;
    Files files = site::upload_of(*view.database, id).files;
    if (files.size() == 1)
        return download_of(fs::path(files.front().name).filename().native(),
                           http::chunk_of(std::move(files.front().content)));
    ZipWriter zip;
    for (const File& file : files) zip.add(file.name, file.content, false);
    return download_of(fmt::format("hand-in-{}.zip", id), http::chunk_of(std::string(zip.finish().view())));
}

}  // namespace grader::server::pages
