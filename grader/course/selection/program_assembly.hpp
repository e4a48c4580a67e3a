// This file rebuilds the folder that a program's author had, given the program's entry file.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"

namespace grader::course {

struct AssembledProgram {
    runner::Submission submission;
    /// The program consists of these files. The submission also has the other files of their folder.
    HandedFiles files;
};

/// Returns a submission with `start` and all readable files of `pool`. The submission is built like any other
/// folder (runner/language/folder.hpp).
AssembledProgram assemble_program(const HandedFile& start, const HandedFiles& pool,
                                  const runner::Recipe& recipe, const problem::Problem& problem,
                                  Platform platform);

}  // namespace grader::course
