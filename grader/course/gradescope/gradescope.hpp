// Gradescope runs an autograder on one student's files at a time, in a container that a zip sets up.
#pragma once

#include "authoring/export/export.hpp"
#include "course/feedback/student_view.hpp"

namespace grader::course {

/// The one student, from the submission_metadata.json beside their files; nameless without one.
Roster gradescope_roster(const fs::path& submission);

/// The results.json that Gradescope shows the student.
std::string gradescope_results(const StudentView& view);

/// An autograder: the two scripts, this very program with its libraries, and the assignment. `packages` has
/// the files of each task's problem, `recipes` the languages to install, and `language` the code of
/// --language.
authoring::Export gradescope_autograder(const Assignment& assignment,
                                        const std::vector<authoring::Export>& packages,
                                        const std::vector<const runner::Recipe*>& recipes,
                                        const std::string& language = "");

}  // namespace grader::course
