// This file reads an ICPC package's example submissions, and their labels in every form.
#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Returns whether the package has DOMjudge's settings file, or an accepted example with DOMjudge's tag
/// @EXPECTED_SCORE@.
bool is_made_for_domjudge(const fs::path& root);

/// Reads the example submissions, with the labels that their folders and submissions.yaml give them.
void read_examples(Package& package, Diagnostics& diagnostics);

/// Returns the example's expectation, extended by the tags @EXPECTED_RESULTS@, @EXPECTED_SCORE@ and
/// @EXPECTED_GRADES@ in its source.
std::optional<Expectation> expectation_with_tags(const Example& example, const runner::Submission& source,
                                                 Diagnostics& diagnostics);

}  // namespace grader::problem
