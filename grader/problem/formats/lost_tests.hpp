// This file finds the tests that would be lost, because their names or their archives are not read.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "problem/formats/icpc/test_tree.hpp"

namespace grader::problem {

/// Reports those of the `unread` files that look like tests: "2.dat" beside "1.in", "big.in.gz", or a zip
/// with an input that is none of `tests`. All names are relative to `folder`.
void report_lost_tests(const fs::path& folder, const std::set<std::string>& unread,
                       const std::vector<TestFiles>& tests, Diagnostics& diagnostics);

}  // namespace grader::problem
