#include "site/courses/regrading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/digest.hpp"
#include "base/json.hpp"
#include "contest/actions/errors.hpp"
#include "site/courses/attempts.hpp"
#include "site/courses/grading_jobs.hpp"
#include "site/courses/handing_in.hpp"
#include "site/courses/records.hpp"

namespace grader::site {
namespace {

constexpr std::size_t hand_ins_in_a_transaction = 20;

json::value regrade_state(const CourseView& view, const std::string& assignment_id) {
    return view.database->value("SELECT regrade FROM assignments WHERE id = ?",
                                {json::string(assignment_id)});
}

std::shared_ptr<const ServedAssignment> newest_of(const LoadedCourse& course,
                                                  const std::string& assignment_id) {
    const std::shared_ptr<const ServedAssignment>& served =
        course.assignments[course.index_of(assignment_id)];
    return served->offered ? served->offered : served;
}

void add_regraded_attempts(CourseService& service, const LoadedCourse& course, const ServedAssignment& newest,
                           std::span<const Database::Row> hand_ins) {
    std::vector<std::vector<FoundProgram>> found;
    for (const Database::Row& row : hand_ins) {
        const auto sender = course.by_account.find(text_in(row, "sender"));
        const auto adjusted =
            sender == course.by_account.end() ? newest.adjusted.end() : newest.adjusted.find(sender->second);
        found.push_back(find_programs(
            service, newest, adjusted != newest.adjusted.end() ? adjusted->second : course::Student(),
            upload_of(*service.read().database, number_in(row, "id"))));
    }
    std::vector<Id> waiting;
    service.change([&](const CourseView& view) {
        if (regrade_state(view, newest.id) != "preparing")
            throw contest::Conflict("The regrade was cancelled.");
        for (std::size_t index = 0; index < found.size(); ++index)
            std::ranges::copy(
                add_attempts(*view.database, number_in(hand_ins[index], "id"), newest, found[index], true),
                std::back_inserter(waiting));
    });
    enqueue_attempts(service, waiting);
}

}  // namespace

RegradeProgress regrade_progress(const CourseView& view, const std::string& assignment_id) {
    const json::value state = regrade_state(view, assignment_id);
    if (state == "") return {};
    const Database::Row row =
        rows_of(*view.database,
                "SELECT count(*) AS programs, count(*) FILTER (WHERE status = 'waiting') AS waiting, "
                "count(*) FILTER (WHERE status = 'judge_error' AND "
                "NOT EXISTS (SELECT 1 FROM attempts AS old WHERE old.hand_in = new.hand_in AND old.task = "
                "new.task AND NOT old.is_regrade AND old.status = 'judge_error')) AS errors "
                "FROM attempts AS new WHERE assignment = ? AND is_regrade",
                {json::string(assignment_id)})
            .at(0);
    return {true, number_in(row, "programs"),
            std::max<std::int64_t>(number_in(row, "waiting"), state == "preparing" ? 1 : 0),
            number_in(row, "errors")};
}

std::vector<GradeChange> regrade_changes(const CourseView& view, const std::string& assignment_id) {
    std::vector<GradeChange> changes;
    for (std::size_t student = 0; student < view->students.size(); ++student) {
        const course::TermGrade before = record_of(view, student, Sight::staff).term;
        const course::TermGrade after = record_of(view, student, Sight::staff, assignment_id).term;
        for (std::size_t index = 0; index < before.assignments.size(); ++index) {
            GradeChange change{student, view->assignments[index]->id,
                               grade_in_words(before.assignments[index]),
                               grade_in_words(after.assignments[index])};
            if (change.before != change.after) changes.push_back(std::move(change));
        }
    }
    return changes;
}

std::string token_of_changes(const std::vector<GradeChange>& changes) {
    Digest digest;
    for (const GradeChange& change : changes)
        digest = Digest::of_parts(digest, change.student, change.assignment_id, change.before, change.after);
    return digest.hex();
}

void start_regrade(CourseService& service, const contest::Viewer& staff, const std::string& assignment_id,
                   const std::stop_token& stop) {
    const std::lock_guard editing(service.editing);
    const std::shared_ptr<const LoadedCourse> course = service.course();
    const std::shared_ptr<const ServedAssignment> newest = newest_of(*course, assignment_id);
    std::vector<Database::Row> hand_ins;
    // From this transaction on, a new hand-in adds its own attempts to the regrade.
    service.change([&](const CourseView& view) {
        if (regrade_state(view, assignment_id) != "")
            throw contest::Conflict("This assignment has an open regrade already.");
        view.database->run("UPDATE assignments SET regrade = 'preparing', regrade_of = ? WHERE id = ?",
                           {newest->problem_ids(), assignment_id});
        view.note(staff.username, assignment_id + ": started a regrade");
        hand_ins =
            rows_of(*view.database, "SELECT id, sender FROM hand_ins WHERE assignment = ? ORDER BY id DESC",
                    {json::string(assignment_id)});
    });
    for (std::size_t first = 0; first < hand_ins.size(); first += hand_ins_in_a_transaction) {
        throw_if_cancelled(stop);
        add_regraded_attempts(
            service, *course, *newest,
            std::span(hand_ins).subspan(first, std::min(hand_ins_in_a_transaction, hand_ins.size() - first)));
    }
    service.change([&](const CourseView& view) {
        view.database->run("UPDATE assignments SET regrade = 'open' WHERE id = ? AND regrade = 'preparing'",
                           {json::string(assignment_id)});
    });
}

std::size_t apply_regrade(CourseService& service, const contest::Viewer& staff,
                          const std::string& assignment_id, const std::string& token) {
    const std::lock_guard editing(service.editing);
    std::vector<GradeChange> changes;
    service.change([&](CourseView& view) {
        auto next = std::make_shared<LoadedCourse>(*view.course);
        next->assignments[view->index_of(assignment_id)] = newest_of(*view.course, assignment_id);
        std::erase_if(next->findings, [&](const Diagnostic& finding) {
            return finding.hint == regrade_hint && base_name(finding.path) == assignment_id;
        });
        const RegradeProgress progress = regrade_progress(view, assignment_id);
        if (!progress.is_open) throw contest::Conflict("This assignment has no open regrade.");
        if (progress.waiting > 0) throw contest::RuleViolation("The regrade is still running.");
        if (progress.new_judge_errors > 0)
            throw contest::RuleViolation(
                "The regrade has judge errors, so it cannot be applied. Cancel it, and mend the package.");
        changes = regrade_changes(view, assignment_id);
        if (token != token_of_changes(changes))
            throw contest::Conflict("The effect has changed since you saw it. Load the page again.");
        const json::array id = {json::string(assignment_id)};
        view.database->run("DELETE FROM attempts WHERE assignment = ? AND NOT is_regrade", id);
        view.database->run("UPDATE attempts SET is_regrade = 0 WHERE assignment = ?", id);
        view.database->run("UPDATE tasks SET in_use = offered WHERE assignment = ?", id);
        view.database->run("UPDATE assignments SET regrade = '' WHERE id = ?", id);
        view.note(staff.username, fmt::format("{}: applied a regrade, which changed {}", assignment_id,
                                              count_of(changes.size(), "grade")));
        view.course = std::move(next);
        for (const GradeChange& change : changes)
            log_grades(view, change.student, staff.username, "a regrade");
    });
    service.notify_students();
    return changes.size();
}

void cancel_regrade(const CourseView& view, const std::string& who, const std::string& assignment_id) {
    const json::array id = {json::string(assignment_id)};
    if (view.database
            ->value("UPDATE assignments SET regrade = '' WHERE id = ? AND regrade != '' RETURNING id", id)
            .is_null())
        return;
    view.database->run("DELETE FROM attempts WHERE assignment = ? AND is_regrade", id);
    view.note(who, assignment_id + ": cancelled the regrade");
}

}  // namespace grader::site
