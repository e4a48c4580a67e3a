// test_group.yaml and a test's own settings, and the testdata.yaml of the older formats.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Replaces those of the test's arguments that `settings` gives. `common_flags` go before the output
/// validator's.
void apply_arguments(const Yaml& settings, const std::vector<std::string>& common_flags,
                     const Problem& problem, TestCase& test);

/// Checks flags for the default output validator, if the problem uses that.
std::vector<std::string> read_comparison_flags(const Yaml& flags, const Problem& problem);

/// A group of the 2025-09 format or its drafts. The groups before it must be in `problem` already.
TestGroup read_modern_group(TestGroup group, const Yaml& settings, const Problem& problem,
                            const fs::path& place);

/// `group` comes with what it inherits.
void read_legacy_grading(const Yaml& settings, TestGroup& group, const Problem& problem);

}  // namespace grader::problem
