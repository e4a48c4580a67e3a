// This file decides where each of a problem's tests and groups goes in an ICPC package.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "problem/problem.hpp"

namespace grader::authoring {

/// All names in a layout are paths beneath data/.
struct TestLayout {
    /// The problem has its groups arranged for the ICPC formats, and lacks the tests that are only in
    /// `samples`.
    problem::Problem problem;
    /// Lists the samples of a problem that had no data/sample, with their new names. A sample that earns
    /// points is also in `problem`.
    std::vector<std::pair<problem::TestCase, std::string>> samples{};
    /// These lists have the same order as the tests and the groups in `problem`.
    std::vector<std::string> test_names{};
    std::vector<std::string> group_folders{};
};

/// With `keeps_names`, as for an ICPC package, the tests keep their names as far as the formats allow.
/// Otherwise they go beneath sample/ and secret/, with numbers that keep their order.
TestLayout lay_out_tests(problem::Problem problem, bool keeps_names);

}  // namespace grader::authoring
