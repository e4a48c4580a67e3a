// This file has the pages on which an admin sets up a course and its assignments.
#include <algorithm>

#include <fmt/format.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "contest/actions/errors.hpp"
#include "course/term/opening.hpp"
#include "server/pages/statements.hpp"
#include "server/site_pages/course_parts.hpp"
#include "server/site_pages/handlers.hpp"
#include "site/courses/editing.hpp"
#include "site/courses/gradebook.hpp"

namespace grader::server::pages {
namespace {

json::object file_values(const site::CourseFile& file) {
    return {{"name", file.name}, {"text", decode_text(file.content)}, {"digest", file.digest}};
}

/// Returns the file as the form's text area has it.
site::CourseFile typed_file(const RequestContext& context, std::string name) {
    return {std::move(name), replace_all(context.form.text("text"), "\r\n", "\n"),
            context.form.text("digest")};
}

Files uploads_of(RequestContext& context) {
    Files files;
    for (http::Upload& upload : context.form.uploads)
        files.push_back({upload.file_name, false, std::move(upload.content)});
    return files;
}

void read_files_again(const RequestContext& context) {
    try {
        site::reload_course(*context.course, context.viewer().username);
    } catch (const InputError& error) {
        throw contest::RuleViolation("The course goes on as it was, because of this:\n" +
                                     first_lines(error.what(), 20));
    }
}

json::array invited_values(const RequestContext& context, const site::LoadedCourse& course) {
    const contest::ReadView read_view = context.repository.read();
    json::array members;
    for (const auto& [id, role] : site::invited_members(read_view.state, course.id)) {
        const contest::Account& account = read_view->accounts.at(id);
        members.push_back({{"account", id},
                           {"name", site::name_of(read_view.state, account)},
                           {"username", account.username},
                           {"is_staff", role == site::CourseRole::staff}});
    }
    return members;
}

json::array verified_tasks(const site::CourseView& view, const site::ServedAssignment& served) {
    json::array tasks;
    for (const course::Task& task : (served.offered ? *served.offered : served).assignment.tasks) {
        const json::value stored = view.database->value(
            "SELECT verification FROM tasks WHERE assignment = ? AND task = ?", {served.id, task.id});
        const std::string verification(stored.is_string() ? stored.get_string().subview() : "");
        const std::string word = verification.substr(0, verification.find(':'));
        tasks.push_back(
            {{"task", task.id},
             {"facts", count_of(task.problem.tests.size(), "test") + ", " + limits_text(task.problem)},
             {"word", word.empty() ? "not verified" : word},
             {"tone", word == "OK"       ? "good"
                      : word == "FAILED" ? "error"
                                         : "warning"},
             {"details",
              trim(std::string_view(verification).substr(std::min(word.size() + 1, verification.size())))}});
    }
    return tasks;
}

void save_times(const RequestContext& context, const site::CourseFile& file) {
    std::vector<std::pair<std::string, std::string>> keys;
    for (const char* key : {"opens", "deadline", "closes"}) {
        const std::string typed(trim(context.form.text(key)));
        if (typed == context.form.text(std::string("old_") + key)) continue;
        if (typed.empty())
            throw contest::RuleViolation(
                fmt::format("To remove \"{}\", take its line out of the file below.", key));
        keys.emplace_back(key, quoted_value(typed));
    }
    site::edit_course_files(*context.course, context.viewer(),
                            {site::with_keys(*context.course, file, keys)});
}

}  // namespace

HandlerResult course_setup_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    Diagnostics findings;
    for (const Diagnostic& finding : view->findings) findings.add(finding);
    site::warn_of_former_students(view, context.repository, findings);
    json::array left_out;
    for (const std::string& id : view->settings.assignments) {
        if (view->find(id) == nullptr)
            left_out.push_back({{"id", id}, {"link", assignment_path(context, id) + "/setup"}});
    }
    View page = course_view(context, *view.course, "", "course_setup", "Set-up");
    page.values.insert(
        {{"findings", finding_values(findings.all(), view->folder)},
         {"left_out", std::move(left_out)},
         {"file", file_values(site::course_file(*context.course, course::course_file_name))},
         {"roster_digest", site::course_file(*context.course, course::roster_file_name).digest},
         {"roster", view->roster ? count_of(view->roster->people.size(), "student") : ""},
         {"invited", invited_values(context, *view.course)},
         {"invitations", invitations_markup(context, view->id)}});
    return page;
}

HandlerResult post_course_setup(RequestContext& context) {
    site::CourseService& course = *context.course;
    const http::Form& form = context.form;
    const std::string action = form.text("action");
    if (action == "add_assignment") {
        const std::string id(trim(form.text("assignment")));
        site::add_assignment(course, context.viewer(),
                             {id, form.text("name"), form.text("deadline"), uploads_of(context)},
                             context.stop);
        return Redirect{assignment_path(context, id) + "/setup",
                        "The assignment is a draft, which students do not see until you open it."};
    }
    if (action == "save") {
        site::edit_course_files(course, context.viewer(), {typed_file(context, course::course_file_name)});
    } else if (action == "roster") {
        if (form.uploads.size() != 1) throw contest::RuleViolation("Choose the roster's CSV file.");
        site::edit_course_files(
            course, context.viewer(),
            {{course::roster_file_name, form.uploads.front().content, form.text("digest")}});
    } else if (action == "remove_member") {
        site::remove_invited_member(context.repository, context.viewer(), course.part.id,
                                    form.text("account"));
        read_files_again(context);
    } else if (action == "reload") {
        read_files_again(context);
    } else {
        throw contest::RuleViolation("There is no such action.");
    }
    return Redirect{course_path(context) + "/setup", "The course now follows its files."};
}

HandlerResult assignment_setup_page(RequestContext& context) {
    const site::CourseView view = context.course->read();
    const std::string& id = context.arguments.at(1);
    View page = course_view(context, *view.course, id, "assignment_setup", "Set-up");
    page.values["file"] =
        file_values(site::course_file(*context.course, site::assignment_file_name(*context.course, id)));
    std::vector<Diagnostic> findings = view->findings;
    std::erase_if(findings,
                  [&](const Diagnostic& finding) { return !is_within(finding.path, view->folder / id); });
    page.values["findings"] = finding_values(findings, view->folder);
    const site::ServedAssignment* served = view->find(id);
    if (served == nullptr) return page;
    const course::Assignment& assignment = served->assignment;
    json::array times;
    for (const auto& [key, label] :
         {std::pair{"opens", "Opens"}, {"deadline", "Deadline"}, {"closes", "Closes"}})
        times.push_back({{"key", key},
                         {"label", label},
                         {"value", assignment.settings[key] ? assignment.settings[key].text() : ""}});
    page.values.insert({{"is_served", true},
                        {"is_draft", assignment.is_draft},
                        {"is_open", course::has_opened(assignment, view.now)},
                        {"zone", assignment.time_zone},
                        {"times", std::move(times)},
                        {"tasks", verified_tasks(view, *served)}});
    return page;
}

HandlerResult post_assignment_setup(RequestContext& context) {
    site::CourseService& course = *context.course;
    const std::string& id = context.arguments.at(1);
    site::CourseFile file = site::course_file(course, site::assignment_file_name(course, id));
    file.digest = context.form.text("digest");
    const std::string action = context.form.text("action");
    if (action == "save") {
        site::edit_course_files(course, context.viewer(), {typed_file(context, file.name)});
    } else if (action == "times") {
        save_times(context, file);
    } else if (action == "open" || action == "draft") {
        site::edit_course_files(
            course, context.viewer(),
            {site::with_keys(course, file, {{"draft", action == "open" ? "false" : "true"}})});
    } else if (action == "upload") {
        if (context.form.uploads.size() != 1) throw contest::RuleViolation("Choose the package's zip.");
        site::add_package(course, context.viewer(), id, uploads_of(context).front(), context.stop);
    } else if (action == "verify") {
        site::verify_assignment(course, id, context.stop);
    } else {
        throw contest::RuleViolation("There is no such action.");
    }
    return Redirect{assignment_path(context, id) + "/setup", action == "verify" ? "" : "That is saved."};
}

}  // namespace grader::server::pages
