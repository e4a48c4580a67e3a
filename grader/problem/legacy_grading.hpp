// The legacy format's default grader.
#pragma once

#include <span>
#include <string>

#include "problem/judgement.hpp"

namespace grader::problem {

/// The outcome of a test or of a group.
struct Grade {
    Verdict verdict = Verdict::AC;
    Rational score{};
};

/// Flags that it does not know are ignored, as they are by the grader that packages were written for.
Grade grade_by_default(std::span<const Grade> parts, std::span<const std::string> flags);

}  // namespace grader::problem
