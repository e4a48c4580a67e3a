// This file finds the accounts of a course's students and staff, and what the files say of each student.
#pragma once

#include <vector>

#include "base/base.hpp"
#include "contest/rules/state.hpp"
#include "site/courses/loaded_course.hpp"
#include "site/people.hpp"

namespace grader::site {

/// Reads roster.csv if the course has one. Throws InputError.
void read_course_roster(LoadedCourse& course, Diagnostics& diagnostics);

/// Fills in the course's students and staff. Returns the students who still need an account, which they get
/// from create_accounts(). `secret` is that of the site's database.
std::vector<NewPerson> enrol(LoadedCourse& course, const contest::ContestState& people,
                             const std::string& secret, Diagnostics& diagnostics);
void create_accounts(contest::Repository& people, const std::string& course_id,
                     const std::vector<NewPerson>& missing);

/// Returns a copy of each student, with the extensions, overrides and marks that the assignment's files give
/// them. `groups` has the name of each student's group, or an empty string. A group shares its longest
/// extension.
std::vector<course::Student> students_with_adjustments(const LoadedCourse& course,
                                                       const course::Assignment& assignment,
                                                       const Words& groups, Diagnostics& diagnostics);

}  // namespace grader::site
