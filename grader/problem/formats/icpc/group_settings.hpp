// This file reads test_group.yaml, a test's own NAME.yaml, and the testdata.yaml of the older formats.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Replaces each of the test's argument lists for which `settings` has a key. `common_flags` are prepended to
/// the output validator's arguments.
void apply_arguments(const Yaml& settings, const std::vector<std::string>& common_flags,
                     const Problem& problem, TestCase& test);

/// Returns the output validator's flags. If the problem uses the default output validator, an unknown flag is
/// an error.
std::vector<std::string> read_comparison_flags(const Yaml& flags, const Problem& problem);

/// Reads a group's scoring in the ICPC 2025-09 format or its drafts. The earlier groups must be in `problem`
/// already.
TestGroup read_modern_group(TestGroup group, const Yaml& settings, const Problem& problem,
                            const fs::path& place);

/// Checks that subtasks' points add up to their parent's, in the groups from read_modern_group(). A wrong sum
/// would give a wrong submission full points, or a right submission a judge error.
void check_subtask_points(Package& package, Diagnostics& diagnostics);

/// Reads a group's scoring in the legacy ICPC format. `group` must already hold what it inherits from its
/// parent.
void read_legacy_grading(const Yaml& settings, TestGroup& group, const Problem& problem);

}  // namespace grader::problem
