// What the commands that work on problems do alike.
#pragma once

#include <functional>

#include "authoring/stress/case_generator.hpp"
#include "cli/runtime.hpp"
#include "problem/package/package.hpp"

namespace grader::cli {

judge::Policy policy_of(const Options& options);
void override_limits(const Options& options, problem::Limits& limits);

/// Loads the package at the report's path, applies the options to it, hides it from the sandbox, and calls
/// `work`. An InputError from any of these ends up in the report, and gives Status::unusable_input.
Status work_on_problem(judge::ProblemReport& report, const Options& options, Runtime& runtime,
                       const std::function<Status(problem::Package&)>& work);

/// The package's problem with the files of the selected tests, and with its time limit derived if need be.
/// It takes the tests out of the package.
problem::Problem problem_to_judge(problem::Package& package, const judge::Policy& selection, Runtime& runtime,
                                  judge::Observer& observer, judge::ProblemReport& report);

authoring::GeneratorSettings generator_settings(const problem::Package& package, const Options& options,
                                                bool uses_tests);

Status status_of_verification(const judge::ProblemReport& report);

/// The JSON of `judge` and `verify`.
void print_json(const std::vector<judge::ProblemReport>& problems, const Runtime& runtime);

}  // namespace grader::cli
