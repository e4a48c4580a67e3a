#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// What problem.yaml says about programs and tests, which are read after it.
struct Metadata {
    bool is_interactive = false;
    /// The legacy format's `validation`; unset where the presence of a validator decides.
    std::optional<bool> has_custom_validator;
    Yaml validation;
    /// The legacy format's flags for all tests.
    Yaml validator_flags;
};

/// Reads problem.yaml, of any version, and DOMjudge's files beside it, where there are any. In a
/// plain folder, which follows no specification, every unknown key is an error.
Metadata read_metadata(Package& package, bool is_plain, Diagnostics& diagnostics);

}  // namespace grader::problem
