// This file connects grader to Gradescope, which runs an autograder on one student's files at a time, in a
// container that a zip sets up.
#pragma once

#include "authoring/export/export.hpp"
#include "course/feedback/student_view.hpp"
#include "judge/exercise/requirements.hpp"

namespace grader::course {

/// An autograder installs this library or program for programs in this language.
struct NeededLibrary {
    const runner::Recipe* language = nullptr;
    judge::Requirement requirement;
};

/// Returns a roster with the one student that the submission_metadata.json beside `submission` describes.
/// Without that file, the student has no name.
Roster gradescope_roster(const fs::path& submission);

/// Returns the results.json that Gradescope shows the student.
std::string gradescope_results(const StudentView& view);

/// Returns the files of an autograder: its two scripts, the running grader executable with its libraries, and
/// the assignment. `packages` has the files of each task's problem, `recipes` has the languages to install,
/// and `language` is the value of --language.
authoring::Export gradescope_autograder(const Assignment& assignment,
                                        const std::vector<authoring::Export>& packages,
                                        const std::vector<const runner::Recipe*>& recipes,
                                        const std::vector<NeededLibrary>& libraries,
                                        const std::string& language = "");

}  // namespace grader::course
