#pragma once

#include <set>

#include "problem/formats/icpc/metadata.hpp"

namespace grader::problem {

/// Paths are relative to the data folder, and empty for a file that is still to be generated.
struct TestFiles {
    std::string name;
    std::string input{};
    std::string answer{};
};

/// The rule of a plain folder: "sample1" and "examples/a" are samples, but "sampler" is not.
bool is_named_as_sample(const std::string& test);

/// Adds these tests to the problem, in this order, with the groups and settings that their folders give them.
/// Those outside sample/ and secret/ of a package test its validators. `files` are all those in the data
/// folder.
void build_test_tree(Package& package, const Metadata& metadata, const std::vector<TestFiles>& tests,
                     const std::set<std::string>& files, Diagnostics& diagnostics);

}  // namespace grader::problem
