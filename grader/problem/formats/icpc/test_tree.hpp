#pragma once

#include <set>

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Paths are relative to the data folder, and empty for a file that is still to be generated.
struct TestFiles {
    std::string name;
    std::string input{};
    std::string answer{};
    bool is_sample = false;
};

/// Adds these tests to the problem, in this order, with the groups and settings that their folders give them.
/// Those outside sample/ and secret/ of a package test its validators. `files` are all those in the data
/// folder.
void build_test_tree(Package& package, const Metadata& metadata, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics);

}  // namespace grader::problem
