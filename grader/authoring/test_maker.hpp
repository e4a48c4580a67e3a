// Getting one test's files.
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
    /// What each validator says of the bounds that the input reaches.
    std::vector<std::string> overviews;
    Diagnostics findings;
    bool failed = false;
    /// The package's own copy is older than what it is made from.
    bool was_stale = false;
};

/// Fills in the test's input and answer, and for a test of the validators its `output`.
MadeTest make_test(problem::TestCase& test, problem::DataFile* output, const DataPolicy& policy,
                   const problem::Manifests& manifests, PackagePrograms& programs,
                   const std::stop_token& stop);

}  // namespace grader::authoring
