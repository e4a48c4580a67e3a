#pragma once

#include <functional>

#include "base/files.hpp"
#include "contest/rules/contest.hpp"

namespace grader::contest {

/// Creates a contest in a new or empty folder, and returns the names of the contest's own files.
/// `make_problem` must put a package into the folder that it is given. Throws InputError.
std::vector<std::string> new_contest(const fs::path& folder, Scoring scoring,
                                     const std::function<void(const fs::path&)>& make_problem);

}  // namespace grader::contest
