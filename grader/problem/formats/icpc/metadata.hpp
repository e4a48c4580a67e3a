#pragma once

#include "problem/package/package.hpp"

namespace grader::problem {

/// Holds what problem.yaml says about the programs and tests, which are read after it.
struct Metadata {
    /// Whether the format's version is 2025-09 or one of its drafts, and not legacy or legacy-icpc.
    bool is_modern = false;
    bool is_interactive = false;
    /// Says whether the legacy key `validation` is "custom". If this is unset, the presence of a validator
    /// decides.
    std::optional<bool> has_custom_validator;
    Yaml validation;
    /// Holds the legacy ICPC format's flags, which apply to all tests.
    Yaml validator_flags;
};

/// Reads problem.yaml, of any version, and DOMjudge's files beside it. Each of these files may be missing.
Metadata read_metadata(Package& package, Diagnostics& diagnostics);

}  // namespace grader::problem
