#include "site/courses/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/json.hpp"
#include "course/term/opening.hpp"
#include "course/term/waiting_tests.hpp"
#include "site/courses/attempts.hpp"

namespace grader::site {
namespace {

class RecordReader {
public:
    RecordReader(const CourseView& view, std::size_t student, Sight sight, std::string regraded)
        : view_(view),
          database_(*view.database),
          member_(view->students[student]),
          sight_(sight),
          regraded_(std::move(regraded)),
          record_{student} {}

    StudentRecord read() && {
        for (const std::shared_ptr<const ServedAssignment>& served : view_->assignments)
            add_assignment(served->id == regraded_ && served->offered ? *served->offered : *served);
        read_extensions();
        read_releases();
        read_marks();
        read_attempts();
        record_.term = course::grade_term(view_->settings, record_.works, view_.now);
        return std::move(record_);
    }

private:
    void add_assignment(const ServedAssignment& served) {
        indices_[served.id] = record_.works.size();
        const auto adjusted = served.adjusted.find(record_.student);
        record_.assignments.push_back({&served});
        record_.works.push_back(
            {.assignment = &served.assignment,
             .student = adjusted != served.adjusted.end() ? adjusted->second : member_.student,
             .is_in_doubt = served.is_in_doubt});
    }

    /// Runs a query whose rows name an assignment, and skips the assignments that the course no longer has.
    void for_each_row(const std::string& sql, const json::array& parameters,
                      const std::function<void(std::size_t, Database::Row&)>& visit) {
        database_.run(sql, parameters, [&](Database::Row row) {
            if (const auto found = indices_.find(text_in(row, "assignment")); found != indices_.end())
                visit(found->second, row);
        });
    }

    /// The longest extension counts, whether a file or the browser gave it, and to whichever member of a
    /// group.
    void read_extensions() {
        for (const std::size_t mate :
             member_.group.empty() ? std::vector{record_.student} : view_->groups.at(member_.group)) {
            for_each_row("SELECT * FROM extensions WHERE student = ?",
                         {json::string(view_->students[mate].account_id)},
                         [&](std::size_t index, const Database::Row& row) {
                             course::Work& work = record_.works[index];
                             if (mate != record_.student && !work.assignment->is_for_groups) return;
                             work.student.extended_deadline =
                                 std::max({work.student.extended_deadline, work.assignment->deadline,
                                           std::optional(time_in(row, "deadline"))});
                         });
        }
    }

    void read_releases() {
        for_each_row(
            "SELECT id AS assignment, are_marks_released, (SELECT max(deadline) FROM extensions WHERE "
            "assignment = id) AS longest FROM assignments",
            {}, [&](std::size_t index, const Database::Row& row) {
                AssignmentRecord& own = record_.assignments[index];
                own.are_marks_released = number_in(row, "are_marks_released") != 0;
                if (!row.at("longest").is_null()) longest_extensions_[index] = time_in(row, "longest");
            });
        for (std::size_t index = 0; index < record_.works.size() && sight_ == Sight::student; ++index) {
            AssignmentRecord& own = record_.assignments[index];
            course::Work& work = record_.works[index];
            own.release =
                course::release_for(*work.assignment,
                                    {work.student.extended_deadline,
                                     std::max(longest_extensions_[index], own.served->longest_extension),
                                     view_->settings.late_days, own.are_marks_released},
                                    view_.now);
            if (!own.are_marks_released) work.student.marks.clear();
            work.may_be_missing = course::has_opened(*work.assignment, view_.now);
            work.is_partial = !work.may_be_missing;
        }
    }

    void read_marks() {
        for_each_row(
            "SELECT * FROM marks WHERE student = ? ORDER BY id", {json::string(member_.account_id)},
            [&](std::size_t index, const Database::Row& row) {
                AssignmentRecord& own = record_.assignments[index];
                const StoredMark stored{
                    number_in(row, "id"),
                    {text_in(row, "item"), points_in(row, "points"), text_in(row, "comment")},
                    number_in(row, "hand_in"),
                    text_in(row, "file"),
                    static_cast<std::size_t>(number_in(row, "line")),
                    number_in(row, "is_sent") != 0,
                    text_in(row, "author")};
                if (sight_ == Sight::student && !own.are_marks_released && !stored.is_sent) return;
                own.marks.push_back(stored);
                course::Work& work = record_.works[index];
                course::Mark mark = stored.mark;
                if (stored.line > 0)
                    mark.comment = fmt::format("{}, line {}: {}", stored.file, stored.line, mark.comment);
                const auto gives_the_item = [&](const course::Mark& other) {
                    return other.item == mark.item && other.points;
                };
                if (mark.points &&
                    std::ranges::count(work.assignment->rubric, mark.item, &course::RubricItem::id) > 0 &&
                    std::erase_if(work.student.marks, gives_the_item) > 0) {
                    own.marked_twice.push_back(mark.item);
                } else {
                    work.student.marks.push_back(std::move(mark));
                }
            });
    }

    void read_attempts() {
        for_each_row(
            "SELECT attempts.id, hand_in, authors.assignment, attempts.task, problem, status, doubt, passed, "
            "score, test_scores, time, sender "
            "FROM authors JOIN hand_ins ON hand_ins.id = hand_in JOIN attempts USING (hand_in) "
            "WHERE student = ? AND is_regrade = (authors.assignment = ?) ORDER BY time, hand_in",
            {member_.account_id, regraded_},
            [&](std::size_t index, Database::Row& row) { add_attempt(index, std::move(row)); });
        for (std::size_t index = 0; index < record_.works.size() && sight_ == Sight::student; ++index) {
            course::Work& work = record_.works[index];
            const AssignmentRecord& own = record_.assignments[index];
            const auto waits = [&](const course::Task& task) {
                return course::has_waiting_tests(task, own.release);
            };
            if (!work.attempts.empty() && (std::ranges::any_of(work.assignment->tasks, waits) ||
                                           (!work.assignment->rubric.empty() && !own.are_marks_released)))
                work.is_partial = true;
        }
    }

    void add_attempt(std::size_t index, Database::Row row) {
        AssignmentRecord& own = record_.assignments[index];
        course::Work& work = record_.works[index];
        const std::vector<course::Task>& tasks = work.assignment->tasks;
        const Timestamp time = time_in(row, "time");
        const auto task = static_cast<std::size_t>(
            std::ranges::find(tasks, text_in(row, "task"), &course::Task::id) - tasks.begin());
        // The problem may only have been renamed, which a regrade finds out.
        work.is_in_doubt = work.is_in_doubt || task == tasks.size();
        if (task == tasks.size()) return;
        if (own.attempts.empty() || own.attempts.back().hand_in != number_in(row, "hand_in"))
            own.times.push_back(time);
        course::TaskResult result = brief_result(row, own.served->tasks[task].in_use);
        if (result.judgement)
            course::score_released_tests(result, tasks[task], text_in(row, "doubt"), own.release);
        const course::HandInTime counted{
            work.student.submitted.value_or(time),
            work.student.submitted ? "the instructor's record" : "the server's clock"};
        work.attempts.push_back(
            {number_in(row, "id"), task, result.status, result.points,
             course::lateness_of(counted, work.student.extended_deadline, *work.assignment)});
        const AttemptRecord attempt{number_in(row, "hand_in"), time, text_in(row, "status") == "waiting",
                                    text_in(row, "sender") == member_.account_id, own.times.size()};
        own.attempts.emplace_back(attempt).row = std::move(row);
    }

    const CourseView& view_;
    Database& database_;
    const Member& member_;
    Sight sight_;
    std::string regraded_;
    StudentRecord record_;
    std::map<std::string, std::size_t> indices_;
    std::map<std::size_t, std::optional<Timestamp>> longest_extensions_;
};

/// Makes the view of the attempts that `shown` lists for each task.
course::StudentView view_of_attempts(const CourseView& view, const StudentRecord& record,
                                     std::size_t assignment,
                                     const std::vector<std::optional<std::size_t>>& shown,
                                     const course::Student& student, const course::Lateness& lateness) {
    const AssignmentRecord& own = record.assignments[assignment];
    course::StudentResult result{.lateness = lateness};
    for (const std::optional<std::size_t>& attempt : shown)
        result.tasks.push_back(attempt ? result_of_attempt(view, record, assignment, *attempt)
                                       : course::TaskResult{course::GradingStatus::nothing_handed_in,
                                                            "nothing handed in for it"});
    course::add_up(result, student, own.served->assignment);
    if (record.works[assignment].is_in_doubt) result.total.reset();
    course::StudentView feedback =
        course::view_of_released_tests(student, result, own.served->assignment, own.release);
    for (std::size_t task = 0; task < shown.size(); ++task) {
        if (const std::optional<std::size_t>& attempt = shown[task];
            attempt && own.attempts[*attempt].is_waiting)
            feedback.tasks[task].outcome = "being tested";
    }
    return feedback;
}

}  // namespace

int StudentRecord::late_days_for(std::size_t assignment) const {
    return term.total.late_days_left.value_or(0) + term.assignments[assignment].late_days_used;
}

std::optional<Timestamp> StudentRecord::closing_time(std::size_t assignment) const {
    return course::closing_time(*works[assignment].assignment, works[assignment].student.extended_deadline,
                                late_days_for(assignment));
}

StudentRecord record_of(const CourseView& view, std::size_t student, Sight sight,
                        const std::string& regraded) {
    return RecordReader(view, student, sight, regraded).read();
}

course::TaskResult result_of_attempt(const CourseView& view, const StudentRecord& record,
                                     std::size_t assignment, std::size_t attempt) {
    const AssignmentRecord& own = record.assignments[assignment];
    const course::Attempt& brief = record.works[assignment].attempts[attempt];
    const Database::Row& row = own.attempts[attempt].row;
    course::TaskResult result = brief_result(row, own.served->tasks[brief.task].in_use);
    add_details(*view.database, brief.id, result);
    const Files sources = result.sources;
    if (result.judgement)
        course::score_released_tests(result, own.served->assignment.tasks[brief.task], text_in(row, "doubt"),
                                     own.release);
    result.sources = sources;
    return result;
}

course::StudentView feedback_on_assignment(const CourseView& view, const StudentRecord& record,
                                           std::size_t assignment) {
    const course::AssignmentGrade& grade = record.term.assignments[assignment];
    return view_of_attempts(view, record, assignment, grade.counted, record.works[assignment].student,
                            grade.result.lateness);
}

course::StudentView feedback_on_hand_in(const CourseView& view, const StudentRecord& record,
                                        std::size_t assignment, Id hand_in) {
    const course::Work& work = record.works[assignment];
    std::vector<std::optional<std::size_t>> shown(work.assignment->tasks.size());
    for (std::size_t attempt = 0; attempt < work.attempts.size(); ++attempt) {
        if (record.assignments[assignment].attempts[attempt].hand_in == hand_in)
            shown[work.attempts[attempt].task] = attempt;
    }
    const course::StudentView whole =
        view_of_attempts(view, record, assignment, shown, {work.student.id, work.student.name}, {});
    course::StudentView feedback{whole.assignment, whole.id, whole.name, std::nullopt, std::nullopt};
    for (std::size_t task = 0; task < shown.size(); ++task) {
        if (shown[task]) feedback.tasks.push_back(whole.tasks[task]);
    }
    return feedback;
}

std::string grade_in_words(const course::AssignmentGrade& grade) {
    if (grade.result.total) return grade.result.total->to_string();
    return grade.is_undecided ? grade.result.total_so_far.to_string() + " so far" : "no grade";
}

void log_grades(const CourseView& view, std::size_t student, const std::string& who,
                const std::string& cause) {
    const std::string& account_id = view->students[student].account_id;
    if (account_id.empty()) return;
    std::map<std::string, std::string> logged;
    view.database->run(
        "SELECT * FROM logged_grades WHERE student = ?", {json::string(account_id)},
        [&](const Database::Row& row) { logged[text_in(row, "assignment")] = text_in(row, "grade"); });
    const StudentRecord record = record_of(view, student, Sight::staff);
    for (std::size_t index = 0; index < record.assignments.size(); ++index) {
        const AssignmentRecord& own = record.assignments[index];
        const std::string& before = logged.try_emplace(own.served->id, "no grade").first->second;
        const std::string after = grade_in_words(record.term.assignments[index]);
        if (after == before || std::ranges::any_of(own.attempts, &AttemptRecord::is_waiting)) continue;
        view.database->run("REPLACE INTO logged_grades VALUES (?, ?, ?)",
                           {account_id, own.served->id, after});
        view.note(who, fmt::format("{}: {} → {}, after {}", own.served->id, before, after, cause),
                  account_id);
    }
}

}  // namespace grader::site
