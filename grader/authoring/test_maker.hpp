// This file gets the files of one test.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "authoring/package_programs.hpp"
#include "authoring/test_data.hpp"

namespace grader::authoring {

struct MadeTest {
    std::map<std::string, PlannedFile> planned;
    std::vector<GenerationStep> steps;
    /// Holds what each validator logged about the bounds that the input reaches.
    std::vector<std::string> overviews;
    Diagnostics findings;
    bool failed = false;
    /// Whether the package's own copy of a file is out of date, because the program or the input that made it
    /// has changed.
    bool was_stale = false;
};

/// Fills in the test's input and answer. For a test of the validators, it also fills in `output`.
MadeTest make_test(problem::TestCase& test, problem::DataFile* output, const DataPolicy& policy,
                   const problem::Manifests& manifests, PackagePrograms& programs,
                   const std::stop_token& stop);

}  // namespace grader::authoring
