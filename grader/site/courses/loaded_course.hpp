// This file holds what a course's files say, joined with the site's accounts. A LoadedCourse never changes:
// reading the files again makes a new one, so a request can use the one that it began with.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "course/failing_input.hpp"
#include "course/students.hpp"
#include "course/term/course_settings.hpp"
#include "site/links.hpp"

namespace grader::site {

/// Each finding that a regrade settles has this hint.
inline constexpr const char* regrade_hint = "preview and apply a regrade";

/// These are the ids in the problem store, and the other columns of a task's row in the table "tasks".
struct ServedTask {
    std::string fingerprint{};
    std::string texts{};
    std::string starter{};
    std::string offered{};
    std::string in_use{};
    /// This is null unless the task gives failing inputs, and its package is the one in use.
    std::shared_ptr<course::FailingInputFinder> finder{};
};

struct ServedAssignment {
    std::string id;
    course::Assignment assignment;
    /// There is an entry for each of the assignment's tasks.
    std::vector<ServedTask> tasks{};
    /// The students to whom the files give an extension, an override or a mark, by their index in the course.
    std::map<std::size_t, course::Student> adjusted{};
    std::optional<Timestamp> longest_extension{};
    /// This is true if one of those has an error. The assignment then takes hand-ins, but gives no totals.
    bool is_in_doubt = false;
    /// This is the assignment with the packages that its files have now. It is null if those are in use.
    std::shared_ptr<const ServedAssignment> offered{};

    /// Throws NotFound.
    std::size_t index_of_task(const std::string& task_id) const;
    /// Joins the ids of the problems in use.
    std::string problem_ids() const;
};

struct Member {
    course::Student student;
    /// The id is empty for a student on the roster whose account cannot be told.
    std::string account_id{};
    std::string username{};
    /// This is the student's group on the roster, or empty.
    std::string group{};
};

struct LoadedCourse {
    std::string id;
    fs::path folder;
    course::CourseSettings settings;
    std::shared_ptr<const course::Roster> roster{};
    std::vector<Member> students{};
    /// These two maps hold indices into `students`.
    std::map<std::string, std::size_t> by_account{};
    std::map<std::string, std::vector<std::size_t>> groups{};
    /// These are the ids of the staff's accounts.
    std::set<std::string> staff{};
    std::vector<std::shared_ptr<const ServedAssignment>> assignments{};
    /// These are the warnings, and the errors that do not stop the course.
    std::vector<Diagnostic> findings{};

    /// An admin of the site is staff in every course.
    CourseRole role_of(const contest::Account& account) const;
    /// Adds a member unless the account is one already.
    void add_member(const contest::Account& account, const std::string& name, CourseRole role);
    /// Returns null if there is no such assignment.
    const ServedAssignment* find(const std::string& assignment_id) const;
    /// Returns the index of an assignment, or of a student. Throws NotFound.
    std::size_t index_of(const std::string& assignment_id) const;
    std::size_t index_of_student(const std::string& account_id) const;
    /// Returns the students who hand in together with this one, including that student.
    std::vector<std::size_t> group_of(std::size_t student, const ServedAssignment& served) const;
};

}  // namespace grader::site
