// From the file that a program starts in to the folder that its author had.
#pragma once

#include "course/assignment.hpp"
#include "course/downloads/versions.hpp"

namespace grader::course {

struct AssembledProgram {
    runner::Submission submission;
    /// The files that the program consists of. The submission also has the others of its folder.
    HandedFiles files;
};

/// One submission with all of `pool` that can be read. It is built like any other folder
/// (runner/language/folder.hpp).
AssembledProgram assemble_program(const HandedFile& start, const HandedFiles& pool,
                                  const runner::Recipe& recipe, const problem::Problem& problem,
                                  Platform platform);

}  // namespace grader::course
