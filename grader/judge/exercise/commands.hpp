// This file defines the task type whose tests are commands, each with the output and exit status it must
// give.
#pragma once

#include "judge/exercise/exercise_task.hpp"

namespace grader::judge {

const ExerciseTask& command_task();

/// Returns the action in which Bash runs a case's command on a built program.
runner::Action action_of_case(const runner::Program& program, const problem::CommandCase& command,
                              const runner::ToolLimits& limits);

/// Returns the output that a check is about, or nothing if the run did not write that file.
std::optional<std::string> subject_of(const problem::OutputCheck& check, const runner::RunOutcome& run);

}  // namespace grader::judge
