// This file has grader's own endpoints for courses, which `grader submit` uses.
#include <algorithm>
#include <boost/json/parse.hpp>

#include <fmt/format.h>
#include "base/base64.hpp"
#include "base/checked_value.hpp"
#include "contest/actions/errors.hpp"
#include "course/feedback/feedback.hpp"
#include "course/term/opening.hpp"
#include "server/api/handlers.hpp"
#include "server/site.hpp"
#include "server/site_pages/course_parts.hpp"

namespace grader::server::api {
namespace {

json::object course_object(const RequestContext& context, site::CourseService& service) {
    const site::CourseView view = service.read();
    const site::StudentRecord record =
        site::record_of(view, view->index_of_student(context.viewer().id), site::Sight::student);
    json::array assignments;
    for (std::size_t index = 0; index < record.works.size(); ++index) {
        const course::Assignment& assignment = *record.works[index].assignment;
        if (!course::has_opened(assignment, view.now)) continue;
        json::array problems;
        for (const course::Task& task : assignment.tasks) problems.push_back(json_text(task.id));
        const std::optional<Timestamp> deadline =
            course::deadline_with(assignment, record.works[index].student.extended_deadline);
        assignments.push_back({{"id", view->assignments[index]->id},
                               {"name", json_text(assignment.name)},
                               {"deadline", deadline ? json::value(iso_timestamp(*deadline)) : json::value()},
                               {"problems", std::move(problems)}});
    }
    return {
        {"id", view->id}, {"name", json_text(view->settings.name)}, {"assignments", std::move(assignments)}};
}

http::Form form_from_json(const std::string& body) {
    try {
        const json::value posted = json::parse(body);
        http::Form form;
        for (const char* name : {"problem", "language"}) {
            if (const json::value* value = posted.as_object().if_contains(name))
                form.fields.emplace_back(name, value->as_string());
        }
        for (const json::value& file : posted.at("files").as_array())
            form.uploads.push_back({"files", std::string(file.at("name").as_string()),
                                    checked_value(from_base64(file.at("data").as_string()))});
        return form;
    } catch (const std::exception&) {
        throw contest::RuleViolation(
            R"(Send a multipart form, or JSON like {"files": [{"name": "sum.py", "data": "BASE64"}]}.)");
    }
}

}  // namespace

HandlerResult get_courses(RequestContext& context) {
    json::array courses;
    for (site::CourseService* service : context.hosted.site->courses()) {
        if (service->course()->role_of(context.viewer()) == site::CourseRole::student)
            courses.push_back(course_object(context, *service));
    }
    return json_answer(json_line(courses));
}

HandlerResult post_hand_in(RequestContext& context) {
    const bool is_form = ascii_lower(context.request.header("content-type")).starts_with("multipart/");
    http::Form form = is_form ? http::parse_form(context.request) : form_from_json(context.request.body);
    site::HandInRequest request = pages::hand_in_request(context, form);
    request.nonce = context.request.header("idempotency-key");
    return json_answer(
        json_line({{"id", std::to_string(site::hand_in(*context.course, std::move(request)))}}), 201);
}

HandlerResult get_hand_in(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const pages::OpenedHandIn hand_in = pages::openable_hand_in(context, view);
    const site::StudentRecord record = pages::own_record(context, view);
    const course::StudentView feedback =
        site::feedback_on_hand_in(view, record, hand_in.assignment, hand_in.id);
    const pages::ShownGrade grade = pages::shown_grade(record, hand_in.assignment);
    json::array problems;
    std::string text;
    bool has_passed = true;
    for (const course::ShownTask& task : feedback.tasks) {
        problems.push_back({{"id", json_text(task.id)},
                            {"points", json_score(task.points)},
                            {"out_of", json_score(task.worth)}});
        text += course::text_of_task(task, true) + "\n";
        has_passed = has_passed && task.compile_errors.empty() &&
                     (task.points ? task.points >= task.worth : !task.tests.empty()) &&
                     std::ranges::all_of(task.tests, [](const course::ShownTest& test) {
                         return test.verdict == problem::Verdict::AC;
                     });
    }
    text += fmt::format("{}: {}{}\n", feedback.assignment, grade.words,
                        grade.note.empty() ? "" : " (" + grade.note + ")");
    const bool is_waiting = std::ranges::any_of(record.assignments[hand_in.assignment].attempts,
                                                &site::AttemptRecord::is_waiting);
    return json_answer(json_line({{"id", std::to_string(hand_in.id)},
                                  {"assignment", view->assignments[hand_in.assignment]->id},
                                  {"time", iso_timestamp(hand_in.time)},
                                  {"tested", !is_waiting},
                                  {"passed", has_passed},
                                  {"problems", std::move(problems)},
                                  {"points", json_score(grade.points)},
                                  {"out_of", json_score(grade.worth)},
                                  {"partial", record.works[hand_in.assignment].is_partial},
                                  {"feedback", json_text(text)}}));
}

}  // namespace grader::server::api
