// An ICPC package's example submissions, and all the ways in which they are labelled.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Whether the package has DOMjudge's settings file, or its tag for the score of an accepted example.
bool is_made_for_domjudge(const fs::path& root);

/// By their folders, and by submissions.yaml.
void read_examples(Package& package, Diagnostics& diagnostics);

/// The example's expectation, with what @EXPECTED_RESULTS@, @EXPECTED_SCORE@ or @EXPECTED_GRADES@ in its
/// source add.
std::optional<Expectation> expectation_with_tags(const Example& example, const runner::Submission& source,
                                                 Diagnostics& diagnostics);

}  // namespace grader::problem
