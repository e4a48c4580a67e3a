#include "site/courses/marking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/json.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"
#include "course/term/opening.hpp"
#include "site/courses/grading_jobs.hpp"
#include "site/courses/records.hpp"

namespace grader::site {
namespace {

std::optional<Rational> typed_points(const std::string& typed, const Rational& least, const Rational& most,
                                     const std::string& what) {
    if (trim(typed).empty()) return std::nullopt;
    const std::optional<Rational> points =
        Rational::parse(replace_all(replace_all(trim(typed), ",", "."), "\u2212", "-"));
    if (!points || *points < least || *points > most || *points != points->rounded(course::point_decimals))
        throw contest::RuleViolation(
            fmt::format("{} must be a number from {} to {}, with at most two decimals.", what,
                        least.to_string(), most.to_string()));
    return points;
}

void insert_mark(const CourseView& view, std::size_t student, const std::string& assignment_id,
                 const StoredMark& mark) {
    view.database->run(
        "INSERT INTO marks (student, assignment, item, points, comment, hand_in, file, line, is_sent, "
        "author, time) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {view->students[student].account_id, assignment_id, mark.mark.item, stored_points(mark.mark.points),
         mark.mark.comment, mark.hand_in, mark.file, mark.line, mark.is_sent, mark.author,
         stored_time(view.now)});
}

/// Changes the work of each member of the group, and logs it. `step` returns what it did, or nothing.
void change_group(CourseService& service, const contest::Viewer& staff, const WorkKey& key,
                  const std::function<void(const CourseView&)>& check,
                  const std::function<std::string(const CourseView&, std::size_t)>& step) {
    Words changed;
    service.change([&](const CourseView& view) {
        const ServedAssignment& served = *view->assignments[view->index_of(key.assignment_id)];
        const std::vector<std::size_t> group = view->group_of(view->index_of_student(key.account_id), served);
        check(view);
        for (const std::size_t student : group) {
            const std::string& account_id = view->students[student].account_id;
            const std::string done = account_id.empty() ? "" : step(view, student);
            if (!done.empty())
                view.note(staff.username, served.id + ": " + done, changed.emplace_back(account_id));
        }
        for (const std::size_t student : group) log_grades(view, student, staff.username, "a change by hand");
    });
    for (const std::string& account_id : changed) service.context.notify(account_id);
}

/// Returns the marks that the entries change. Throws if one cannot be used.
std::vector<course::Mark> changed_rubric(const StudentRecord& record, std::size_t index,
                                         const std::vector<RubricEntry>& entries) {
    const AssignmentRecord& own = record.assignments[index];
    const std::vector<course::RubricItem>& rubric = own.served->assignment.rubric;
    const auto adjusted = own.served->adjusted.find(record.student);
    std::vector<course::Mark> changed;
    for (const RubricEntry& entry : entries) {
        const auto item = std::ranges::find(rubric, entry.item, &course::RubricItem::id);
        if (item == rubric.end()) throw contest::Conflict("The rubric has changed. Load the page again.");
        const course::Mark mark{
            item->id, typed_points(entry.points, 0, item->points, "The points for " + item->id),
            trim(entry.comment).empty() ? "" : contest::checked_text(entry.comment, "The comment")};
        const auto found =
            std::ranges::find(own.marks, item->id, [](const StoredMark& stored) { return stored.mark.item; });
        const StoredMark present = found != own.marks.end() ? *found : StoredMark();
        if (present.mark.points == mark.points && present.mark.comment == mark.comment) continue;
        if (present.id != entry.seen)
            throw contest::Conflict(
                fmt::format("Nothing was saved, because {} has changed {} meanwhile. Load the page again.",
                            present.id != 0 ? present.author : "someone", item->id));
        if (mark.points && adjusted != own.served->adjusted.end() &&
            course::sum_of_marks(adjusted->second.marks, item->id))
            throw contest::RuleViolation(
                fmt::format("marks.csv gives the points for {}. Change them there.", item->id));
        changed.push_back(mark);
    }
    return changed;
}

std::string mark_in_words(const course::Mark& mark) {
    Words parts = {mark.item, mark.points ? mark.points->to_string() + " points" : "",
                   mark.comment.empty() ? "" : in_quotes(mark.comment)};
    std::erase(parts, "");
    return join(parts, ", ");
}

}  // namespace

void mark_rubric(CourseService& service, const contest::Viewer& staff, const WorkKey& key,
                 const std::vector<RubricEntry>& entries) {
    std::vector<course::Mark> marks;
    const auto check = [&](const CourseView& view) {
        marks = changed_rubric(record_of(view, view->index_of_student(key.account_id), Sight::staff),
                               view->index_of(key.assignment_id), entries);
    };
    change_group(service, staff, key, check, [&](const CourseView& view, std::size_t student) {
        Words done;
        for (const course::Mark& mark : marks) {
            view.database->run("DELETE FROM marks WHERE student = ? AND assignment = ? AND item = ?",
                               {view->students[student].account_id, key.assignment_id, mark.item});
            const bool is_empty = !mark.points && mark.comment.empty();
            if (!is_empty)
                insert_mark(view, student, key.assignment_id, {.mark = mark, .author = staff.username});
            done.push_back((is_empty ? "unmarked " : "marked ") + mark_in_words(mark));
        }
        return join(done, "; ");
    });
}

std::size_t add_comment(CourseService& service, const contest::Viewer& staff,
                        const std::string& assignment_id, const std::vector<Id>& hand_ins,
                        const Comment& comment) {
    std::set<std::string> readers;
    service.change([&](const CourseView& view) {
        const ServedAssignment& served = *view->assignments[view->index_of(assignment_id)];
        const Rational worth =
            served.assignment.tasks[served.index_of_task(comment.task_id)].worth().value_or(
                course::max_points);
        StoredMark mark{
            .mark = {comment.task_id, typed_points(comment.points, 0 - worth, worth, "The points"),
                     contest::checked_text(comment.text, "The comment")},
            .file = comment.line > 0 ? comment.file : "",
            .line = static_cast<std::size_t>(comment.line),
            .is_sent = comment.is_sent_now,
            .author = staff.username};
        if (mark.is_sent && mark.mark.points)
            throw contest::RuleViolation(
                "A comment with points waits until the marks are released. Save it instead.");
        for (const Id hand_in : hand_ins) {
            if (view.database->value("SELECT assignment FROM hand_ins WHERE id = ?", {hand_in}) !=
                json::string(assignment_id))
                throw contest::NotFound("There is no such hand-in.");
            mark.hand_in = hand_in;
            for (const std::size_t student : authors_of(view, hand_in)) {
                if (!readers.insert(view->students[student].account_id).second) continue;
                insert_mark(view, student, assignment_id, mark);
                view.note(staff.username,
                          fmt::format("{}: commented on {}", assignment_id, mark_in_words(mark.mark)),
                          view->students[student].account_id);
                if (mark.mark.points) log_grades(view, student, staff.username, "a comment");
            }
        }
    });
    for (const std::string& account_id : readers) service.context.notify(account_id);
    return readers.size();
}

void remove_mark(CourseService& service, const contest::Viewer& staff, const WorkKey& key, Id mark_id) {
    Database::Row row;
    const auto check = [&](const CourseView& view) {
        std::vector<Database::Row> rows =
            rows_of(*view.database, "SELECT * FROM marks WHERE id = ? AND student = ? AND assignment = ?",
                    {mark_id, key.account_id, key.assignment_id});
        if (rows.empty()) throw contest::NotFound("That comment is gone already.");
        row = std::move(rows.front());
    };
    // The members of a group have copies of the mark, which were made in one moment.
    change_group(service, staff, key, check, [&](const CourseView& view, std::size_t student) {
        const bool is_removed = !view.database
                                     ->value(
                                         "DELETE FROM marks WHERE student = ? AND assignment = ? AND time = "
                                         "? AND item = ? AND comment = ? AND line = ? RETURNING id",
                                         {view->students[student].account_id, key.assignment_id,
                                          row.at("time"), row.at("item"), row.at("comment"), row.at("line")})
                                     .is_null();
        return is_removed
                   ? "removed the mark " + mark_in_words({text_in(row, "item"), points_in(row, "points"),
                                                          text_in(row, "comment")})
                   : "";
    });
}

void set_extension(CourseService& service, const contest::Viewer& staff, const WorkKey& key,
                   const std::string& deadline) {
    std::optional<Timestamp> until;
    std::string done = "removed the extension";
    const auto check = [&](const CourseView& view) {
        const course::Assignment& assignment = view->find(key.assignment_id)->assignment;
        if (trim(deadline).empty()) return;
        if (!assignment.deadline) throw contest::RuleViolation("The assignment has no deadline to extend.");
        try {
            until = course::read_extension(Yaml::parse(quoted_value(trim(deadline)), ""), assignment);
        } catch (const InputError& error) {
            const Diagnostic& fault = error.diagnostics().front();
            throw contest::RuleViolation("The extension cannot be read: " +
                                         to_string({fault.severity, "", 0, fault.message, fault.hint}) + ".");
        }
        if (until <= assignment.deadline) throw contest::RuleViolation("That is no later than the deadline.");
        done = "extended the deadline to " + format_timestamp(checked_value(until), assignment.time_zone);
    };
    change_group(service, staff, key, check, [&](const CourseView& view, std::size_t student) {
        const std::string& account_id = view->students[student].account_id;
        view.database->run("DELETE FROM extensions WHERE student = ? AND assignment = ?",
                           {account_id, key.assignment_id});
        if (until)
            view.database->run("INSERT INTO extensions VALUES (?, ?, ?)",
                               {account_id, key.assignment_id, stored_time(*until)});
        return done;
    });
}

void set_marks_released(CourseService& service, const contest::Actor& staff, const std::string& assignment_id,
                        bool is_released) {
    service.change([&](const CourseView& view) {
        const std::size_t index = view->index_of(assignment_id);
        if (is_released && staff.seen && staff.confirmed != "release") {
            std::size_t unmarked = 0;
            std::size_t with_time = 0;
            for (std::size_t student = 0; student < view->students.size(); ++student) {
                const StudentRecord record = record_of(view, student, Sight::staff);
                const course::Work& work = record.works[index];
                unmarked += record.term.assignments[index].result.unmarked.empty() ? 0U : 1U;
                with_time +=
                    work.assignment->deadline &&
                            !course::is_due(*work.assignment, work.student.extended_deadline, view.now)
                        ? 1U
                        : 0U;
            }
            Words effects = {"Students then see their marks and comments, and any later ones at once."};
            if (unmarked > 0)
                effects.push_back(
                    fmt::format("The rubric is still unfinished for {}.", count_of(unmarked, "student")));
            if (with_time > 0)
                effects.push_back(
                    fmt::format("The deadline has not passed for {}.", count_of(with_time, "student")));
            throw contest::NeedsConfirmation({"Release the marks?", "Release them", effects}, "release");
        }
        view.database->run("UPDATE assignments SET are_marks_released = ? WHERE id = ?",
                           {is_released, assignment_id});
        view.note(staff.username,
                  assignment_id + (is_released ? ": released the marks" : ": hid the marks again"));
    });
    service.notify_students();
}

}  // namespace grader::site
