// This file reads one student's term from the database, and grades it. All that a student sees of their
// results comes from a StudentRecord that was read with Sight::student.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/feedback/student_view.hpp"
#include "course/term/term.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

/// A student's sight leaves out the tests and the marks that are not released.
enum class Sight { student, staff };

struct StoredMark {
    Id id = 0;
    course::Mark mark{};
    /// A comment on a line has a hand-in, a file and a line.
    Id hand_in = 0;
    std::string file{};
    std::size_t line = 0;
    bool is_sent = false;
    std::string author{};
};

struct AttemptRecord {
    Id hand_in = 0;
    Timestamp time{};
    bool is_waiting = false;
    bool is_own = true;
    /// This counts the student's hand-ins to the assignment, from 1.
    std::size_t number = 0;
    Database::Row row{};
};

struct AssignmentRecord {
    const ServedAssignment* served = nullptr;
    course::Release release = course::full_release;
    bool are_marks_released = false;
    /// There is an entry for each of the Work's attempts.
    std::vector<AttemptRecord> attempts{};
    /// These marks were given in the browser.
    std::vector<StoredMark> marks{};
    /// These rubric items have points both in marks.csv and in the browser, so neither counts.
    Words marked_twice{};
    /// The times of the hand-ins, each once.
    std::vector<Timestamp> times{};
};

struct StudentRecord {
    std::size_t student = 0;
    /// These two lists and the term's grades have an entry for each of the course's assignments.
    std::vector<AssignmentRecord> assignments{};
    std::vector<course::Work> works{};
    course::TermGrade term{};

    /// Returns the late days that the student has for this assignment, including those that it has used.
    int late_days_for(std::size_t assignment) const;
    std::optional<Timestamp> closing_time(std::size_t assignment) const;
};

/// If `regraded` is given, the record is what applying the open regrade of that assignment would make it.
StudentRecord record_of(const CourseView& view, std::size_t student, Sight sight,
                        const std::string& regraded = {});

/// Returns an attempt's whole result, as far as the record's sight goes.
course::TaskResult result_of_attempt(const CourseView& view, const StudentRecord& record,
                                     std::size_t assignment, std::size_t attempt);
/// Returns the feedback on the programs that count, with the assignment's total.
course::StudentView feedback_on_assignment(const CourseView& view, const StudentRecord& record,
                                           std::size_t assignment);
/// Returns the feedback on the programs of one hand-in, without marks and without a total.
course::StudentView feedback_on_hand_in(const CourseView& view, const StudentRecord& record,
                                        std::size_t assignment, Id hand_in);

/// Returns a text like "37.5", "30 so far" or "no grade".
std::string grade_in_words(const course::AssignmentGrade& grade);
/// Logs each of the student's grades that differs from the one that was logged last. Call this in the
/// transaction of any change that can affect a grade.
void log_grades(const CourseView& view, std::size_t student, const std::string& who,
                const std::string& cause);

}  // namespace grader::site
