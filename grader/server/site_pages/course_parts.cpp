#include "server/site_pages/course_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "contest/actions/errors.hpp"
#include "course/feedback/wording.hpp"
#include "course/term/opening.hpp"
#include "course/term/waiting_tests.hpp"
#include "server/pages/sources.hpp"
#include "server/pages/templates.hpp"
#include "server/site.hpp"

namespace grader::server::pages {
namespace {

constexpr std::size_t entries_on_a_page = 50;

const char* tone_of(const Rational& points, const std::optional<Rational>& worth) {
    return !worth || points >= *worth ? "good" : points > 0 ? "warning" : "error";
}

json::array tab_values(const RequestContext& context, const std::string& path,
                       const std::vector<std::pair<const char*, const char*>>& tabs) {
    const std::string current = context.request.target.substr(0, context.request.target.find('?'));
    json::array values;
    for (const auto& [text, ending] : tabs) {
        if (std::string_view(ending) != "/setup" || context.viewer().role == contest::Role::admin)
            values.push_back(
                {{"text", text}, {"path", path + ending}, {"is_current", current == path + ending}});
    }
    return values;
}

json::object attempt_values(const site::StudentRecord& record, std::size_t assignment, std::size_t index) {
    const site::AssignmentRecord& own = record.assignments[assignment];
    const course::Attempt& attempt = record.works[assignment].attempts[index];
    const course::Task& task = own.served->assignment.tasks[attempt.task];
    const std::optional<Rational> worth = course::released_worth(task, own.release);
    ShownVerdict shown{"note", "no score"};
    if (own.attempts[index].is_waiting) {
        shown = {"waiting", "being tested"};
    } else if (attempt.points && course::has_waiting_tests(task, own.release)) {
        shown.words =
            worth > Rational(0) ? course::out_of(attempt.points, worth) + ", without hidden tests" : "tested";
    } else if (attempt.points) {
        shown = {tone_of(*attempt.points, worth), course::out_of(attempt.points, worth)};
    }
    return {{"task", task.id},
            {"tone", shown.tone},
            {"words", shown.words},
            {"counts", record.term.assignments[assignment].counted[attempt.task] == index}};
}

}  // namespace

bool is_staff(const RequestContext& context) {
    return context.course_role == site::CourseRole::staff;
}

std::size_t visible_assignment(const RequestContext& context, const site::CourseView& view) {
    const std::size_t index = view->index_of(context.arguments.at(1));
    if (!is_staff(context) && !course::has_opened(view->assignments[index]->assignment, view.now))
        throw contest::NotFound("There is no such assignment.");
    return index;
}

site::StudentRecord own_record(const RequestContext& context, const site::CourseView& view) {
    if (is_staff(context)) throw contest::Forbidden("Only a student has hand-ins.");
    return site::record_of(view, view->index_of_student(context.viewer().id), site::Sight::student);
}

OpenedHandIn openable_hand_in(const RequestContext& context, const site::CourseView& view) {
    const site::Id id = contest::parse_id(context.arguments.at(1));
    for (const site::Database::Row& row :
         site::rows_of(*view.database,
                       "SELECT assignment, time FROM hand_ins WHERE id = ?1 AND (?2 OR EXISTS (SELECT 1 FROM "
                       "authors WHERE hand_in = ?1 AND student = ?3))",
                       {id, is_staff(context), context.viewer().id})) {
        const site::ServedAssignment* served = view->find(site::text_in(row, "assignment"));
        if (served != nullptr && (is_staff(context) || course::has_opened(served->assignment, view.now)))
            return {id, view->index_of(served->id), site::time_in(row, "time")};
    }
    throw contest::NotFound("You have no such hand-in.");
}

site::HandInRequest hand_in_request(const RequestContext& context, http::Form& form) {
    if (is_staff(context)) throw contest::Forbidden("Only a student can hand in.");
    site::HandInRequest request{
        context.viewer().id,
        context.arguments.at(1),
        {{}, form.text("task").empty() ? form.text("problem") : form.text("task"), form.text("language")},
        form.text("source"),
        std::chrono::floor<std::chrono::milliseconds>(context.request.arrived),
        form.text("nonce")};
    for (http::Upload& upload : form.uploads)
        request.upload.files.push_back({upload.file_name, false, std::move(upload.content)});
    return request;
}

std::string draft_page_of(const std::string& course_id, const std::string& assignment_id,
                          const std::string& task_id) {
    return fmt::format("{}/{}/{}", course_id, assignment_id, percent_encoded(task_id));
}

bool is_draft_page_of_course(const RequestContext& context, const std::string& page) {
    const Words parts = split(page, '/');
    const site::CourseService* service =
        context.hosted.is_site() && parts.size() == 3 ? context.hosted.site->course(parts[0]) : nullptr;
    if (service == nullptr) return false;
    const std::shared_ptr<const site::LoadedCourse> course = service->course();
    const site::ServedAssignment* served = course->find(parts[1]);
    return course->role_of(context.viewer()) == site::CourseRole::student && served != nullptr &&
           course::has_opened(served->assignment, current_time()) &&
           std::ranges::any_of(served->assignment.tasks, [&](const course::Task& task) {
               return percent_encoded(task.id) == parts[2];
           });
}

std::string course_path(const RequestContext& context) {
    return "/courses/" + context.course->part.id;
}

std::string assignment_path(const RequestContext& context, const std::string& assignment_id) {
    return course_path(context) + "/assignments/" + assignment_id;
}

std::string marking_path(const RequestContext& context, const std::string& assignment_id,
                         const site::Member& member) {
    return member.account_id.empty()
               ? ""
               : assignment_path(context, assignment_id) + "/students/" + member.account_id;
}

View course_view(const RequestContext& context, const site::LoadedCourse& course,
                 const std::string& assignment_id, std::string name, std::string title) {
    const site::ServedAssignment* served = course.find(assignment_id);
    const std::string path =
        assignment_id.empty() ? course_path(context) : assignment_path(context, assignment_id);
    json::object heading = {{"course", course.settings.name},
                            {"course_link", course_path(context)},
                            {"has_tabs", is_staff(context)}};
    if (!assignment_id.empty())
        heading["assignment"] = {{"name", served != nullptr ? served->assignment.name : assignment_id},
                                 {"link", path + (is_staff(context) ? "/class" : "")}};
    if (assignment_id.empty()) {
        heading["tabs"] = tab_values(
            context, path,
            {{"Assignments", ""}, {"Gradebook", "/gradebook"}, {"Log", "/log"}, {"Set-up", "/setup"}});
    } else if (served != nullptr) {
        heading["tabs"] = tab_values(context, path,
                                     {{"Class", "/class"},
                                      {"Problems", ""},
                                      {"Regrade", "/regrade"},
                                      {"Similar programs", "/similarity"},
                                      {"Set-up", "/setup"}});
    }
    return {.name = std::move(name),
            .title = std::move(title),
            .values = {{"heading", render_part(context.hosted.mount, "course_heading", std::move(heading))},
                       {"path", path}},
            .extras = {"course.css"},
            .is_live = !is_staff(context)};
}

json::array finding_values(const std::vector<Diagnostic>& findings, const fs::path& folder) {
    constexpr std::size_t max_shown_findings = 50;
    json::array values;
    for (const Diagnostic& finding : std::span(findings).first(std::min(findings.size(), max_shown_findings)))
        values.push_back({{"tone", finding.severity == Severity::error ? "error" : "warning"},
                          {"text", replace_all(to_string(finding), (folder / "").native(), "")}});
    return values;
}

ShownGrade shown_grade(const site::StudentRecord& record, std::size_t assignment) {
    const site::AssignmentRecord& own = record.assignments[assignment];
    const course::Assignment& rules = own.served->assignment;
    const course::AssignmentGrade& grade = record.term.assignments[assignment];
    ShownGrade shown{grade.points, rules.worth()};
    Words notes;
    bool leaves_out_tests = false;
    for (const course::Task& task : rules.tasks) {
        if (own.attempts.empty() || !course::has_waiting_tests(task, own.release)) continue;
        leaves_out_tests = true;
        if (shown.worth)
            shown.worth = *shown.worth - checked_value(task.worth()) +
                          checked_value(course::released_worth(task, own.release));
    }
    if (leaves_out_tests) notes.emplace_back("leaves out points that come later");
    if (grade.is_undecided && !grade.result.unmarked.empty())
        notes.push_back("not marked yet: " + join(grade.result.unmarked, ", "));
    if (!grade.result.is_overridden)
        notes.push_back(grade.result.lateness.account.substr(0, grade.result.lateness.account.find(" (")));
    if (grade.result.late_points > 0 && !contains(notes.back(), "%"))
        notes.back() += fmt::format(": {}% off", grade.result.lateness.percent.value_or(0).to_string());
    if (grade.is_missing && grade.points) notes.emplace_back("not handed in");
    if (grade.is_dropped) notes.emplace_back("dropped from the total");
    std::erase(notes, "");
    shown.note = join(notes, "; ");
    if (std::ranges::any_of(own.attempts, &site::AttemptRecord::is_waiting)) {
        shown.words = "being tested";
        shown.tone = "waiting";
    } else if (leaves_out_tests && shown.worth == Rational(0)) {
        shown.words = "handed in";
    } else if (grade.is_undecided) {
        shown.words = course::out_of(grade.result.total_so_far, shown.worth) + " so far";
    } else {
        shown.words = grade.points ? course::out_of(grade.points, shown.worth) : "not handed in";
        if (grade.points && !leaves_out_tests) shown.tone = tone_of(*grade.points, shown.worth);
    }
    return shown;
}

std::string hand_ins_markup(const RequestContext& context, const site::StudentRecord& record,
                            std::size_t assignment, const std::string& link,
                            std::optional<std::size_t> task) {
    const site::AssignmentRecord& own = record.assignments[assignment];
    json::array rows;
    for (std::size_t index = own.attempts.size(); index-- > 0;) {
        const site::AttemptRecord& stored = own.attempts[index];
        const course::Attempt& attempt = record.works[assignment].attempts[index];
        if (task.value_or(attempt.task) != attempt.task) continue;
        if (rows.empty() || rows.back().at("id") != stored.hand_in)
            rows.push_back({{"id", stored.hand_in},
                            {"number", stored.number},
                            {"link", link + std::to_string(stored.hand_in)},
                            {"time", format_timestamp(std::chrono::floor<std::chrono::seconds>(stored.time),
                                                      own.served->assignment.time_zone)},
                            {"is_late", attempt.lateness.days > 0},
                            {"is_by_group", !stored.is_own},
                            {"attempts", json::array()}});
        json::array& attempts = rows.back().at("attempts").as_array();
        attempts.insert(attempts.begin(), attempt_values(record, assignment, index));
    }
    return render_part(context.hosted.mount, "hand_in_list",
                       {{"has_rows", !rows.empty()}, {"rows", std::move(rows)}});
}

std::string program_markup(const site::CourseView& view, const site::StudentRecord& record,
                           std::size_t assignment, std::size_t attempt) {
    const site::AssignmentRecord& own = record.assignments[assignment];
    const course::Attempt& brief = record.works[assignment].attempts[attempt];
    std::vector<LineComment> comments;
    for (const site::StoredMark& stored : own.marks) {
        const course::Mark& mark = stored.mark;
        if (stored.hand_in == own.attempts[attempt].hand_in &&
            mark.item == own.served->assignment.tasks[brief.task].id)
            comments.push_back({stored.file, stored.line,
                                (mark.points ? course::with_sign(*mark.points) + ": " : "") + mark.comment});
    }
    course::TaskResult result;
    site::add_details(*view.database, brief.id, result);
    return commented_sources_markup(site::own_sources(result), comments);
}

ListPage page_of_list(const RequestContext& context, std::size_t count,
                      const std::function<std::string(std::size_t)>& text_of) {
    const std::string typed = context.query("find");
    const std::string wanted = without_accents(trim(typed));
    const auto skip = static_cast<std::size_t>(contest::parse_id(context.query("skip")));
    ListPage page;
    std::size_t found = 0;
    for (std::size_t index = 0; index < count; ++index) {
        if (!wanted.empty() && !contains(without_accents(text_of(index)), wanted)) continue;
        if (found++ >= skip && page.indices.size() < entries_on_a_page) page.indices.push_back(index);
    }
    const auto link_to = [&](std::size_t first) {
        return fmt::format("?find={}&skip={}", percent_encoded(typed), first);
    };
    page.markup = render_part(
        "list_pages", {{"typed", typed},
                       {"count", found},
                       {"first", std::min(skip + 1, found)},
                       {"last", std::min(skip + entries_on_a_page, found)},
                       {"earlier", skip > 0 ? link_to(skip - std::min(skip, entries_on_a_page)) : ""},
                       {"later", skip + entries_on_a_page < found ? link_to(skip + entries_on_a_page) : ""}});
    return page;
}

ListPage page_of_students(const RequestContext& context, const site::LoadedCourse& course) {
    return page_of_list(context, course.students.size(), [&](std::size_t index) {
        const site::Member& member = course.students[index];
        return join(Words{member.student.id, member.student.name, member.username, member.group}, " ");
    });
}

std::string shown_name(const site::Member& member) {
    return member.student.name.empty() ? member.student.id : member.student.name;
}

}  // namespace grader::server::pages
