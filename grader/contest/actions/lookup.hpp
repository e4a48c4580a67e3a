// This file finds records on behalf of a viewer. A record that the viewer may not see is reported as missing.
#pragma once

#include "contest/database/repository.hpp"

namespace grader::contest {

/// Throws NotFound unless the viewer may see the problem at this time.
const ContestProblem& visible_problem(const ReadView& read_view, const Viewer& viewer, const std::string& id);

/// Throws NotFound unless the viewer is on the jury or in the submission's team.
const ContestSubmission& openable_submission(const ReadView& read_view, const Viewer& viewer, Id id);

}  // namespace grader::contest
