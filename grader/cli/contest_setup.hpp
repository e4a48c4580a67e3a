// This header has what the commands that work on a contest's folder share.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "cli/problem_setup.hpp"
#include "cli/runtime.hpp"
#include "contest/config/contest_folder.hpp"

namespace grader::cli {

struct ContestLocation {
    std::string folder;
    /// This is the value of --state, which is empty for the default.
    std::string state;

    fs::path state_folder() const { return state.empty() ? fs::path(folder) / "state" : fs::path(state); }
};

void add_contest_argument(const Subcommand& command, std::string& folder);
/// Adds the argument CONTEST and the flag --state.
void add_location_arguments(const Subcommand& command, ContestLocation& location);

/// Returns the languages that contest.yaml lists, or else all in which one can submit, whether or not they
/// work on this machine. Throws InputError for an unknown code.
std::vector<const runner::Recipe*> allowed_recipes(const contest::ContestFolder& contest,
                                                   const runner::Languages& languages);

/// Returns `options` with the limits that problems.yaml sets for this problem.
ProblemOptions options_for_listed(const contest::ListedProblem& listed, ProblemOptions options);

/// Throws InputError for "--sandbox none".
void require_isolation(const RuntimeOptions& options);

/// Does the work of `export --format contest-package`.
Status export_contest(const ContestLocation& location, const std::string& output, bool prints_json);

}  // namespace grader::cli
