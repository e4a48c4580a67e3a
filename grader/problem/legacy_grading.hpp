// This file implements the legacy ICPC format's default grader, which is the rule that combines a group's
// results into a verdict and a score.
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

/// Combines the outcomes of a group's parts. An unknown flag is ignored, because the format's reference
/// implementation ignores it too.
Grade grade_by_default(std::span<const Grade> parts, std::span<const std::string> flags);

}  // namespace grader::problem
