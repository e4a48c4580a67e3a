// This file finds tests that would silently go unjudged, because they have unrecognised names or are inside
// archives.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "problem/formats/icpc/test_tree.hpp"

namespace grader::problem {

/// Reports an error for each of the `unread` files that looks like a test: "2.dat" beside "1.in",
/// "big.in.gz", or a zip with an input that is none of `tests`. All names are relative to `folder`.
void report_lost_tests(const fs::path& folder, const std::set<std::string>& unread,
                       const std::vector<TestFiles>& tests, Diagnostics& diagnostics);

}  // namespace grader::problem
