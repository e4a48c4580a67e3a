// Where each of a problem's tests and groups goes in an ICPC package.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "problem/problem.hpp"

namespace grader::authoring {

/// All names are paths beneath data/.
struct TestLayout {
    /// With its groups as the ICPC formats want them, and without the tests that are only in `samples`.
    problem::Problem problem;
    /// The samples of a problem that had no data/sample. One that earns points is also in `problem`.
    std::vector<std::pair<problem::TestCase, std::string>> samples{};
    /// By the index in `problem`.
    std::vector<std::string> test_names{};
    std::vector<std::string> group_folders{};
};

/// An ICPC package keeps its names, as far as the formats allow them. Other formats' tests go beneath sample/
/// and secret/, with numbers that keep their order.
TestLayout lay_out_tests(problem::Problem problem, bool keeps_names);

}  // namespace grader::authoring
