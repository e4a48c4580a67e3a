// This file reads a course's folder, and puts the packages that have changed into the problem store. It
// changes no database, so a course that turns out broken leaves everything as it was.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/base.hpp"
#include "jobs/problem_store.hpp"
#include "judge/judge.hpp"
#include "problem/package/package.hpp"
#include "site/courses/course_store.hpp"
#include "site/courses/loaded_course.hpp"
#include "site/site_folder.hpp"

namespace grader::site {

/// These steps come from the command line's code, so that a course prepares its problems exactly as `grade`
/// does.
struct TaskPreparation {
    using Visitor = std::function<void(const problem::Package&, const course::Task&)>;

    const judge::JudgeContext& context;
    std::stop_token stop;
    std::function<void(const course::Assignment&, Diagnostics&)> check_requirements;
    /// Sets the task's problem and calls the visitor, or adds errors.
    std::function<void(course::Task&, Diagnostics&, const Visitor&)> prepare;
};

struct CourseSources {
    const SitePart& part;
    const contest::Repository& people;
    const std::string& secret;
    jobs::ProblemStore& problem_store;
    Database& database;
    /// If this is null, no package is opened, and only the assignments that have been served are read.
    const TaskPreparation* preparation = nullptr;
};

struct CourseReading {
    LoadedCourse course;
    std::vector<NewPerson> missing_accounts{};
    /// Maps the name of each file that can change a grade to its content.
    std::map<std::string, std::string> files{};
};

/// Throws InputError. A broken assignment is only left out and reported in the course's findings, unless it
/// has hand-ins, without which the term's grades would be wrong.
CourseReading read_course(const CourseSources& sources);

bool has_hand_ins(Database& database, const std::string& assignment_id);

}  // namespace grader::site
