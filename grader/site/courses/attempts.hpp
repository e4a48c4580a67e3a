// This file finds the programs in a hand-in as `grade` does, and stores and reads them as attempts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/points.hpp"
#include "course/reports/failure_patterns.hpp"
#include "site/courses/course_service.hpp"

namespace grader::site {

struct Upload {
    Files files{};
    /// The task's id and the language's code are empty unless the student chose them.
    std::string task_id{};
    std::string language{};
};

/// What a hand-in has for one task.
struct FoundProgram {
    std::size_t task = 0;
    /// This has the status, the reason, the remarks and the files' names.
    course::TaskResult result{};
    std::string doubt{};
    std::optional<runner::Submission> program{};
    /// This is true if the program's name does not say that it is for this task.
    bool is_left_over = false;
};

/// Leaves out the tasks for which the upload has nothing. `student` is the sender, whose overrides may choose
/// files.
std::vector<FoundProgram> find_programs(const CourseService& service, const ServedAssignment& served,
                                        const course::Student& student, const Upload& upload);

/// Stores the attempts, and returns the ids of those that must be judged.
std::vector<Id> add_attempts(Database& database, Id hand_in, const ServedAssignment& served,
                             const std::vector<FoundProgram>& found, bool is_regrade);
/// Stores a judgement, unless the attempt has one or is gone. Returns whether it did.
bool store_judgement(Database& database, Id attempt, const problem::Judgement& judgement,
                     const problem::Problem& problem);

/// Returns the result in a row of the table "attempts". Its judgement has only what points depend on, and is
/// missing unless the attempt was judged with the problem `problem_id`.
course::TaskResult brief_result(const Database::Row& row, const std::string& problem_id);
/// Adds the whole judgement and the rest of what feedback needs. `sources` gets the program's files.
void add_details(Database& database, Id attempt, course::TaskResult& result);
/// Returns the files of the program itself, without the others that lay beside it.
Files own_sources(const course::TaskResult& result);
std::optional<course::FailureSigns> failure_in(const Database::Row& row);

}  // namespace grader::site
