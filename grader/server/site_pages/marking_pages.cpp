// This file has the page on which staff read one student's programs beside their results, and mark them.
#include <algorithm>

#include <fmt/format.h>

#include "base/display.hpp"
#include "contest/actions/errors.hpp"
#include "course/feedback/feedback.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/marking.hpp"

namespace grader::server::pages {
namespace {

/// Staff see every test in full, whatever the assignment shows to students.
std::string results_for_staff(const site::CourseView& view, const site::StudentRecord& record,
                              std::size_t index, std::size_t attempt) {
    const site::ServedAssignment& served = *record.assignments[index].served;
    course::Assignment whole;
    whole.tasks.push_back(served.assignment.tasks[record.works[index].attempts[attempt].task]);
    whole.tasks.front().feedback_policy = {problem::Show::everything, problem::Show::everything};
    for (problem::TestCase& test : whole.tasks.front().problem.tests) test.show.reset();
    course::StudentResult result{{site::result_of_attempt(view, record, index, attempt)}};
    course::add_up(result, {}, whole);
    course::StudentView shown = course::view_for({}, result, whole, course::full_release);
    shown.tasks.front().advice.clear();
    if (result.tasks.front().awaits_the_grader())
        shown.tasks.front().outcome = record.assignments[index].attempts[attempt].is_waiting
                                          ? "being tested"
                                          : result.tasks.front().reason;
    return course::feedback_markup(shown, false);
}

json::object program_values(const site::CourseView& view, const site::StudentRecord& record,
                            std::size_t index, std::size_t attempt) {
    const course::Attempt& brief = record.works[index].attempts[attempt];
    course::TaskResult details;
    site::add_details(*view.database, brief.id, details);
    json::array files;
    for (const File& file : site::own_sources(details)) files.emplace_back(printable(file.name));
    return {{"task", record.works[index].assignment->tasks[brief.task].id},
            {"place", brief.task},
            {"hand_in", record.assignments[index].attempts[attempt].hand_in},
            {"number", record.assignments[index].attempts[attempt].number},
            {"files", std::move(files)},
            {"sources", program_markup(view, record, index, attempt)},
            {"results", results_for_staff(view, record, index, attempt)}};
}

json::array rubric_values(const site::StudentRecord& record, std::size_t index) {
    const site::AssignmentRecord& own = record.assignments[index];
    const auto adjusted = own.served->adjusted.find(record.student);
    json::array items;
    for (const course::RubricItem& item : own.served->assignment.rubric) {
        const auto found = std::ranges::find(own.marks, item.id,
                                             [](const site::StoredMark& stored) { return stored.mark.item; });
        const site::StoredMark stored = found != own.marks.end() ? *found : site::StoredMark();
        const auto from_file = adjusted != own.served->adjusted.end()
                                   ? course::sum_of_marks(adjusted->second.marks, item.id)
                                   : std::nullopt;
        items.push_back({{"item", item.id},
                         {"worth", item.points.to_string()},
                         {"mark", stored.id},
                         {"comment", stored.mark.comment},
                         {"points", stored.mark.points ? stored.mark.points->to_string() : ""},
                         {"from_file", from_file ? from_file->to_string() : ""},
                         {"is_marked_twice", std::ranges::count(own.marked_twice, item.id) > 0}});
    }
    return items;
}

json::array comment_values(const site::AssignmentRecord& own) {
    json::array comments;
    for (const site::StoredMark& stored : own.marks) {
        if (std::ranges::count(own.served->assignment.rubric, stored.mark.item, &course::RubricItem::id) > 0)
            continue;
        comments.push_back(
            {{"mark", stored.id},
             {"place", stored.mark.item +
                           (stored.line > 0 ? fmt::format(", {}, line {}", stored.file, stored.line) : "")},
             {"points", stored.mark.points ? course::with_sign(*stored.mark.points) : ""},
             {"text", stored.mark.comment},
             {"author", stored.author},
             {"is_seen", stored.is_sent || own.are_marks_released}});
    }
    return comments;
}

/// Returns the path of the nearest student in that direction who has handed in, or an empty string.
std::string neighbour_path(const RequestContext& context, const site::CourseView& view, std::size_t student,
                           bool is_forward) {
    const std::string& id = context.arguments.at(1);
    const auto step = [&](std::size_t index) { return is_forward ? index + 1 : index - 1; };
    for (student = step(student); student < view->students.size(); student = step(student)) {
        if (!view.database
                 ->value("SELECT 1 FROM authors WHERE student = ? AND assignment = ? LIMIT 1",
                         {view->students[student].account_id, id})
                 .is_null())
            return marking_path(context, id, view->students[student]);
    }
    return "";
}

std::vector<site::RubricEntry> rubric_in(const http::Form& form) {
    const Words items = form.texts("item");
    const Words points = form.texts("points");
    Words comments = form.texts("comment");
    Words marks = form.texts("mark");
    if (points.size() != items.size()) throw contest::RuleViolation("Give the points of each item.");
    comments.resize(items.size());
    marks.resize(items.size());
    std::vector<site::RubricEntry> entries;
    entries.reserve(items.size());
    for (std::size_t index = 0; index < items.size(); ++index)
        entries.push_back({items[index], points[index], comments[index], contest::parse_id(marks[index])});
    return entries;
}

}  // namespace

HandlerResult marking_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::size_t index = visible_assignment(context, view);
    const site::ServedAssignment& served = *view->assignments[index];
    const site::StudentRecord record =
        site::record_of(view, view->index_of_student(context.arguments.at(2)), site::Sight::staff);
    const site::Member& member = view->students[record.student];
    const site::AssignmentRecord& own = record.assignments[index];
    const site::Id chosen = contest::parse_id(context.query("hand-in"));
    json::array programs;
    for (std::size_t task = 0; task < served.tasks.size(); ++task) {
        for (std::size_t attempt = 0; attempt < own.attempts.size(); ++attempt) {
            const bool is_shown = chosen != 0 ? own.attempts[attempt].hand_in == chosen &&
                                                    record.works[index].attempts[attempt].task == task
                                              : record.term.assignments[index].counted[task] == attempt;
            if (is_shown) programs.push_back(program_values(view, record, index, attempt));
        }
    }
    Words group;
    for (const std::size_t mate : view->group_of(record.student, served)) {
        if (mate != record.student) group.push_back(shown_name(view->students[mate]));
    }
    const std::optional<Timestamp>& extended = record.works[index].student.extended_deadline;
    const std::string own_path = marking_path(context, served.id, member);
    View page = course_view(context, *view.course, served.id, "marking", shown_name(member));
    page.extras.emplace_back("marking.js");
    page.values.insert(
        {{"student_id", member.student.id},
         {"account", member.account_id},
         {"own_path", own_path},
         {"course_path", course_path(context)},
         {"group", join(group, ", ")},
         {"grade", shown_grade(record, index).values()},
         {"programs", std::move(programs)},
         {"is_chosen", chosen != 0},
         {"has_rubric", !served.assignment.rubric.empty()},
         {"rubric", rubric_values(record, index)},
         {"comments", comment_values(own)},
         {"has_deadline", served.assignment.deadline.has_value()},
         {"extended", extended ? format_timestamp(*extended, served.assignment.time_zone) : ""},
         {"history", hand_ins_markup(context, record, index, own_path + "?hand-in=")},
         {"previous", neighbour_path(context, view, record.student, false)},
         {"next", neighbour_path(context, view, record.student, true)}});
    return page;
}

HandlerResult post_marking(RequestContext& context) {
    const site::WorkKey key{context.arguments.at(1), context.arguments.at(2)};
    const std::string action = context.form.text("action");
    if (action == "rubric") {
        site::mark_rubric(*context.course, context.viewer(), key, rubric_in(context.form));
    } else if (action == "extend" || action == "remove_extension") {
        if (action == "extend" && trim(context.form.text("deadline")).empty())
            throw contest::RuleViolation(R"(Give a time, or a length such as "3 days".)");
        site::set_extension(*context.course, context.viewer(), key,
                            action == "extend" ? context.form.text("deadline") : "");
    } else if (action == "remove_mark") {
        site::remove_mark(*context.course, context.viewer(), key,
                          contest::parse_id(context.form.text("mark")));
    } else {
        throw contest::RuleViolation("There is no such action.");
    }
    return Redirect{assignment_path(context, key.assignment_id) + "/students/" + key.account_id,
                    "That is saved."};
}

HandlerResult post_comment(RequestContext& context) {
    const http::Form& form = context.form;
    std::vector<site::Id> hand_ins;
    for (const std::string& id : split_words(form.text("hand_ins")))
        hand_ins.push_back(contest::parse_id(id));
    if (hand_ins.empty()) throw contest::NotFound("There is no such hand-in.");
    const bool is_sent_now = form.text("action") == "send";
    const std::size_t count =
        site::add_comment(*context.course, context.viewer(), context.arguments.at(1), hand_ins,
                          {form.text("task"), form.text("text"), form.text("points"), is_sent_now,
                           form.text("file"), contest::parse_id(form.text("line"))});
    const std::string path = assignment_path(context, context.arguments.at(1));
    const std::string notice = fmt::format("The comment is {} {}.", is_sent_now ? "sent to" : "saved for",
                                           count_of(count, "student"));
    const std::string student = form.text("student");
    if (!context.course->course()->by_account.contains(student)) return Redirect{path + "/class", notice};
    return Redirect{path + "/students/" + student +
                        (form.text("is_chosen").empty() ? "" : fmt::format("?hand-in={}", hand_ins.front())),
                    notice};
}

}  // namespace grader::server::pages
