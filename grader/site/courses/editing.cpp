#include "site/courses/editing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "authoring/exercise.hpp"
#include "authoring/verify.hpp"
#include "base/archive.hpp"
#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"
#include "judge/reports/summary.hpp"
#include "site/new_parts.hpp"

namespace grader::site {
namespace {

constexpr std::size_t max_listed_faults = 20;

[[noreturn]] void refuse_edit(const std::vector<Diagnostic>& findings, const fs::path& folder) {
    std::string faults;
    for (const Diagnostic& finding : findings) {
        if (finding.severity == Severity::error)
            faults += "\n" + replace_all(to_string(finding), (folder / "").native(), "");
    }
    throw contest::RuleViolation("Nothing has changed, because of this:" +
                                 first_lines(faults, max_listed_faults));
}

/// Remembers the lines that the browser has put into a YAML file, and forgets those that it has taken out.
void remember_lines(const CourseView& view, const CourseFile& before, const CourseFile& after) {
    if (!after.name.ends_with(".yaml")) return;
    const json::value stored =
        view.database->value("SELECT browser_lines FROM files WHERE name = ?", {json::string(after.name)});
    const Words earlier = stored.is_string() ? split(stored.get_string(), '\n') : Words();
    Words lines;
    for (const std::string_view line : split_lines(after.content)) {
        const std::string own(trim(line));
        if (!own.empty() && (!contains(before.content, own) || std::ranges::count(earlier, own) > 0))
            lines.push_back(own);
    }
    view.database->run("INSERT INTO files VALUES (?1, '', ?2) ON CONFLICT DO UPDATE SET browser_lines = ?2",
                       {after.name, join(lines, "\n")});
}

/// Throws unless the course can be served by its files, with no errors but those that it has already.
void check_edited_course(CourseService& service) {
    contest::Service& root = service.context.root;
    std::vector<Diagnostic> findings;
    try {
        findings = read_course({service.part, root.repository, root.store.secret(), root.problem_store,
                                *service.read().database, &service.context.preparation})
                       .course.findings;
    } catch (const InputError& error) {
        refuse_edit(error.diagnostics(), service.part.folder);
    }
    const std::shared_ptr<const LoadedCourse> course = service.course();
    std::erase_if(findings, [&](const Diagnostic& finding) {
        return finding.severity != Severity::error ||
               std::ranges::any_of(course->findings, [&](const Diagnostic& old) {
                   return old.path == finding.path && old.message == finding.message;
               });
    });
    if (!findings.empty()) refuse_edit(findings, service.part.folder);
}

/// Returns the name under which an uploaded package is kept.
std::string package_name(const File& zip) {
    const fs::path name = fs::path(replace_all(zip.name, "\\", "/")).filename();
    if (!is_archive_name(name) || !contest::is_contest_id(name.stem().native()))
        throw contest::RuleViolation(
            fmt::format("{} cannot be used. Upload a zip that is named after its problem, such as sum.zip.",
                        in_quotes(zip.name)));
    return name;
}

std::string verification_of(const course::Task& task, const judge::JudgeContext& context,
                            const std::stop_token& stop) {
    judge::ProblemReport report{task.package};
    fs::path root = task.package;
    try {
        problem::Package package = problem::load_package(task.package, report.findings);
        root = package.root;
        for (const fs::path& path : package.private_paths()) context.executor.host().hide(path);
        if (task.time_limit) package.problem.set_time_limit(*task.time_limit);
        if (task.memory_limit) package.problem.set_memory_limit(*task.memory_limit);
        package.timing.is_given = package.timing.is_given || task.time_limit;
        authoring::prepare_exercise(package, context, stop);
        report.test_count = package.problem.tests.size();
        judge::Observer quiet;
        authoring::verify(package, {}, report, context, quiet, stop);
    } catch (const InputError& error) {
        report.findings.add(error);
    }
    std::string text =
        fmt::format("{}: {}", judge::outcome_of_verification(report).word, judge::tally_of(report));
    for (const judge::SubmissionReport& example : report.submissions) {
        if (example.as_expected == false) text += "\n" + example.name + ": " + example.surprise;
    }
    for (const Diagnostic& finding :
         problem::as_user_knows_them(report.findings.all(), root, task.package.filename()))
        text += "\n" + to_string(finding);
    return first_lines(text, max_listed_faults);
}

/// Turns a fault in a file's layout into a refusal.
std::string edited_text(const CourseService& service, const std::function<std::string()>& edit) {
    try {
        return edit();
    } catch (const InputError& error) {
        refuse_edit(error.diagnostics(), service.part.folder);
    }
}

}  // namespace

CourseFile course_file(const CourseService& service, const std::string& name) {
    const fs::path path = service.part.folder / name;
    const std::string content = fs::exists(path) ? read_file(path) : "";
    return {name, content, Digest::of(content).hex()};
}

std::string assignment_file_name(const CourseService& service, const std::string& assignment_id) {
    if (std::ranges::count(service.course()->settings.assignments, assignment_id) == 0)
        throw contest::NotFound("There is no such assignment.");
    const fs::path file = course::assignment_file(service.part.folder / assignment_id);
    return assignment_id + "/" + (file.empty() ? "assignment.yaml" : file.filename().native());
}

CourseFile with_keys(const CourseService& service, CourseFile file,
                     const std::vector<std::pair<std::string, std::string>>& keys) {
    for (const auto& entry : keys)
        file.content = edited_text(service, [&] {
            return with_key(decode_text(file.content), file.name, entry.first, entry.second);
        });
    return file;
}

void edit_course_files(CourseService& service, const contest::Viewer& admin,
                       const std::vector<CourseFile>& edits) {
    const std::lock_guard editing(service.editing);
    std::vector<CourseFile> earlier;
    for (const CourseFile& edit : edits) {
        if (earlier.emplace_back(course_file(service, edit.name)).digest != edit.digest)
            throw contest::Conflict(
                fmt::format("Nothing was saved, because {} has changed since this page showed it. Copy what "
                            "you typed, and load the page again.",
                            edit.name));
    }
    // A file may be a link to one that is kept elsewhere, and must stay a link.
    const auto path_of = [&](const CourseFile& file) {
        return fs::weakly_canonical(fs::absolute(service.part.folder / file.name));
    };
    try {
        for (const CourseFile& edit : edits) write_durably(path_of(edit), edit.content);
        check_edited_course(service);
    } catch (...) {
        for (const CourseFile& file : earlier) {
            std::error_code ignored;
            if (!file.content.empty()) write_durably(path_of(file), file.content);
            if (file.content.empty() && fs::remove(path_of(file), ignored))
                fs::remove(path_of(file).parent_path(), ignored);
        }
        throw;
    }
    service.change([&](const CourseView& view) {
        for (std::size_t index = 0; index < edits.size(); ++index)
            remember_lines(view, earlier[index], edits[index]);
    });
    reload_course(service, admin.username);
}

void add_assignment(CourseService& service, const contest::Viewer& admin, const NewAssignment& typed,
                    const std::stop_token& stop) {
    const std::lock_guard editing(service.editing);
    if (!contest::is_contest_id(typed.id))
        throw contest::RuleViolation(R"(Give an id of up to 36 letters, digits and "-", such as hw01.)");
    if (fs::exists(service.part.folder / typed.id))
        throw contest::RuleViolation(
            "The course's folder has something of that name already. Choose another id.");
    if (typed.packages.empty()) throw contest::RuleViolation("Choose the zip of at least one problem.");
    CourseFile settings = course_file(service, typed.id + "/assignment.yaml");
    settings.content = fmt::format("version: 1\nname: {}\ndraft: true\n",
                                   quoted_value(contest::checked_name(typed.name, "The name")));
    if (!trim(typed.deadline).empty())
        settings.content += fmt::format("deadline: {}\n", quoted_value(trim(typed.deadline)));
    settings.content += "problems:\n";
    std::vector<CourseFile> edits;
    for (const File& zip : typed.packages) {
        edits.push_back(course_file(service, typed.id + "/" + package_name(zip)));
        edits.back().content = zip.content;
        settings.content += fmt::format("  - package: {}\n", quoted_value(package_name(zip)));
    }
    CourseFile list = course_file(service, course::course_file_name);
    list.content = edited_text(service, [&] {
        return with_item(decode_text(list.content), list.name, "assignments", quoted_value(typed.id));
    });
    edits.insert(edits.end(), {settings, list});
    edit_course_files(service, admin, edits);
    verify_assignment(service, typed.id, stop);
}

void add_package(CourseService& service, const contest::Viewer& admin, const std::string& assignment_id,
                 const File& zip, const std::stop_token& stop) {
    const std::lock_guard editing(service.editing);
    const std::shared_ptr<const LoadedCourse> course = service.course();
    const std::vector<course::Task>& tasks =
        course->assignments[course->index_of(assignment_id)]->assignment.tasks;
    const std::string name = package_name(zip);
    std::vector<CourseFile> edits = {course_file(service, assignment_id + "/" + name)};
    edits.front().content = zip.content;
    const auto task = std::ranges::find(tasks, fs::path(name).stem().native(), &course::Task::id);
    if (task == tasks.end()) {
        CourseFile& settings =
            edits.emplace_back(course_file(service, assignment_file_name(service, assignment_id)));
        settings.content = edited_text(service, [&] {
            return with_item(decode_text(settings.content), settings.name, "problems",
                             "package: " + quoted_value(name));
        });
    } else if (normal_path(task->package) != normal_path(service.part.folder / edits.front().name)) {
        throw contest::RuleViolation(
            fmt::format("The problem {} is kept as {}. Change it there, and read the files again.", task->id,
                        task->package.native()));
    }
    edit_course_files(service, admin, edits);
    verify_assignment(service, assignment_id, stop);
}

void verify_assignment(CourseService& service, const std::string& assignment_id,
                       const std::stop_token& stop) {
    const std::shared_ptr<const LoadedCourse> course = service.course();
    for (const course::Task& task : course->assignments[course->index_of(assignment_id)]->assignment.tasks) {
        const std::string text = verification_of(task, service.context.root.judge_context, stop);
        service.change([&](const CourseView& view) {
            view.database->run("UPDATE tasks SET verification = ? WHERE assignment = ? AND task = ?",
                               {text, assignment_id, task.id});
        });
    }
}

}  // namespace grader::site
