// This file implements the legacy format's default grader, which combines the results in a group.
#pragma once

#include <span>
#include <string>

#include "problem/judgement.hpp"

namespace grader::problem {

/// Holds the outcome of a test or of a group.
struct Grade {
    Verdict verdict = Verdict::AC;
    Rational score{};
};

/// Combines the outcomes of a group's parts. An unknown flag is ignored, as it is by the grader that packages
/// were written for.
Grade grade_by_default(std::span<const Grade> parts, std::span<const std::string> flags);

}  // namespace grader::problem
