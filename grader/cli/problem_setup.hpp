// What the commands that work on problems do alike.
#pragma once

#include <functional>

#include "cli/runtime.hpp"
#include "package/package.hpp"

namespace grader {

Policy policy_of(const Options& options);
void override_limits(const Options& options, Limits& limits);

/// Loads the package at the report's path, applies the options to it, hides it from the sandbox, and calls
/// `work`. An InputError from any of these ends up in the report, and gives Status::unusable_input.
Status work_on_problem(ProblemReport& report, const Options& options, Runtime& runtime,
                       const std::function<Status(const Package&)>& work);

/// The JSON of `judge` and `verify`.
void print_json(const std::vector<ProblemReport>& problems, const Runtime& runtime);

}  // namespace grader
