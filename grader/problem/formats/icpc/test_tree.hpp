// This file turns a folder of tests and their settings files into tests and groups. Plain folders use it too.
#pragma once

#include <set>

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Names a test's files. The paths are relative to the data folder, and a path is empty if its file is still
/// to be generated.
struct TestFiles {
    std::string name;
    std::string input{};
    std::string answer{};
    bool is_sample = false;
};

/// Adds the tests to the problem in this order, with the groups and settings that their folders give them. In
/// an ICPC package, the tests outside sample/ and secret/ become tests of the validators. `files` lists every
/// file in the data folder.
void build_test_tree(Package& package, const Metadata& metadata, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics);

}  // namespace grader::problem
