// What the commands that work on a contest's folder do alike.
#pragma once

#include "base/files.hpp"
#include "cli/runtime.hpp"
#include "contest/config/contest_folder.hpp"

namespace grader::cli {

/// `options` with the limits of problems.yaml, for work_on_problem on `listed.package`.
Options options_for(const contest::ListedProblem& listed, Options options);

/// Those that contest.yaml lists, or else all that one can submit in, whether or not they work here. Throws
/// InputError for an unknown code.
std::vector<const runner::Recipe*> allowed_recipes(const contest::ContestFolder& contest,
                                                   const runner::Languages& languages);

/// Throws InputError for "--sandbox none".
void require_isolation(const Options& options);

fs::path state_folder_of(const Options& options);

/// `export --format contest-package`.
Status export_contest(const Options& given);

}  // namespace grader::cli
