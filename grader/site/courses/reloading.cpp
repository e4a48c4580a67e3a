// This file implements reload_course() and add_invited_member(), which editing.hpp declares.
#include <algorithm>

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "site/courses/editing.hpp"
#include "site/courses/enrolment.hpp"
#include "site/courses/grading_jobs.hpp"
#include "site/courses/records.hpp"
#include "site/courses/regrading.hpp"

namespace grader::site {
namespace {

constexpr std::size_t students_in_a_transaction = 50;

/// Returns whether a first hand-in has come for a problem that the reading took to be free for a new package.
bool is_overtaken(Database& database, const LoadedCourse& course) {
    return std::ranges::any_of(
        course.assignments, [&](const std::shared_ptr<const ServedAssignment>& served) {
            for (std::size_t task = 0; task < served->tasks.size(); ++task) {
                const json::value stored =
                    database.value("SELECT in_use FROM tasks WHERE assignment = ? AND task = ?",
                                   {served->id, served->assignment.tasks[task].id});
                if (stored.is_string() && stored.get_string() != served->tasks[task].in_use &&
                    has_hand_ins(database, served->id))
                    return true;
            }
            return false;
        });
}

void store_assignment(const CourseView& view, const ServedAssignment& served, LoadedCourse& course) {
    Database& database = *view.database;
    database.run("INSERT INTO assignments (id) VALUES (?) ON CONFLICT DO NOTHING", {json::string(served.id)});
    for (std::size_t index = 0; index < served.tasks.size(); ++index) {
        const ServedTask& task = served.tasks[index];
        database.run(
            "INSERT INTO tasks (assignment, task, fingerprint, texts, starter, offered, in_use) VALUES (?1, "
            "?2, ?3, ?4, ?5, ?6, ?7) "
            "ON CONFLICT DO UPDATE SET verification = iif(fingerprint = ?3, verification, ''), fingerprint = "
            "?3, texts = ?4, starter = ?5, offered = ?6, in_use = ?7",
            {served.id, served.assignment.tasks[index].id, task.fingerprint, task.texts, task.starter,
             task.offered, task.in_use});
    }
    // A regrade that is still "preparing" here was cut off, because whoever starts one holds the lock for
    // editing.
    const std::string newest = (served.offered ? *served.offered : served).problem_ids();
    if (!database
             .value("SELECT 1 FROM assignments WHERE id = ? AND (regrade = 'preparing' OR regrade_of != ?)",
                    {served.id, newest})
             .is_null())
        cancel_regrade(view, "the server", served.id);
    for (const Database::Row& row : rows_of(database,
                                            "SELECT task FROM tasks WHERE assignment = ? AND EXISTS "
                                            "(SELECT 1 FROM attempts WHERE attempts.assignment = "
                                            "tasks.assignment AND attempts.task = tasks.task)",
                                            {json::string(served.id)})) {
        if (std::ranges::count(served.assignment.tasks, text_in(row, "task"), &course::Task::id) == 0)
            course.findings.push_back(
                {Severity::warning, course.folder / served.id, 0,
                 fmt::format("no longer has the problem {}, so those who handed it in have no total",
                             in_quotes(text_in(row, "task"))),
                 regrade_hint});
    }
}

/// A line that was typed again in another style, as [hw01] for ["hw01"], is not lost.
std::string without_quotes_and_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == '"' || c == '\'' || c == ' '; });
    return text;
}

/// Stores the file's digest, reports the browser's lines that the file has lost, and returns whether it has
/// changed.
bool store_file(const CourseView& view, const std::string& name, const std::string& content,
                LoadedCourse& course) {
    const std::string digest = Digest::of(content).hex();
    const std::vector<Database::Row> rows =
        rows_of(*view.database, "SELECT * FROM files WHERE name = ?", {json::string(name)});
    if (!rows.empty() && text_in(rows.front(), "digest") == digest) return false;
    const std::string text = without_quotes_and_spaces(decode_text(content));
    Words kept;
    Words lost;
    for (const std::string& line :
         rows.empty() ? Words() : split(text_in(rows.front(), "browser_lines"), '\n'))
        (contains(text, without_quotes_and_spaces(line)) ? kept : lost).push_back(line);
    view.database->run("REPLACE INTO files VALUES (?, ?, ?)", {name, digest, join(kept, "\n")});
    if (!lost.empty()) {
        const std::string message =
            "no longer has what was written in the browser: " + abridged(join(lost, " · "), 1000);
        course.findings.push_back(
            {Severity::warning, course.folder / name, 0, message, "if that is not meant, put it back"});
        view.note("the files", name + " " + message);
    }
    return !rows.empty() || !content.empty();
}

}  // namespace

void reload_course(CourseService& service, const std::string& who) {
    const std::lock_guard editing(service.editing);
    contest::Service& root = service.context.root;
    const bool is_first = !service.course();
    Words changed;
    for (bool is_done = false; !is_done;) {
        CourseReading reading =
            read_course({service.part, root.repository, root.store.secret(), root.problem_store,
                         *service.read().database, &service.context.preparation});
        create_accounts(root.repository, service.part.id, reading.missing_accounts);
        const auto course = std::make_shared<LoadedCourse>(std::move(reading.course));
        service.change([&](CourseView& view) {
            is_done = !is_overtaken(*view.database, *course);
            if (!is_done) return;
            for (const std::shared_ptr<const ServedAssignment>& served : course->assignments)
                store_assignment(view, *served, *course);
            for (const auto& [name, content] : reading.files) {
                if (store_file(view, name, content, *course)) changed.push_back(name);
            }
            if (!changed.empty()) view.note(who, "read " + join(changed, ", "));
            view.course = course;
        });
    }
    if (is_first) enqueue_unfinished_attempts(service);
    const std::shared_ptr<const LoadedCourse> course = service.course();
    // Hand-ins must not wait for the whole class, so the grades are logged in several transactions.
    for (std::size_t first = 0; first < course->students.size() && !changed.empty();
         first += students_in_a_transaction) {
        service.change([&](const CourseView& view) {
            for (std::size_t student = first;
                 student < std::min(first + students_in_a_transaction, view->students.size()); ++student)
                log_grades(view, student, who, "a change of " + abridged(join(changed, ", "), 200));
        });
    }
    service.notify_students();
}

void add_invited_member(CourseService& service, const contest::Account& account, CourseRole role) {
    const std::lock_guard editing(service.editing);
    const std::string name = name_of(service.context.root.repository.read().state, account);
    service.change([&](CourseView& view) {
        auto course = std::make_shared<LoadedCourse>(*view.course);
        course->add_member(account, name, role);
        view.course = std::move(course);
    });
}

}  // namespace grader::site
