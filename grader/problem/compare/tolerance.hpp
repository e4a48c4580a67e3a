#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/rational.hpp"

namespace grader::problem {

/// Says how far a number in the output may be from the answer: within the absolute or the relative bound,
/// inclusive.
class Tolerance {
public:
    /// Makes an unset tolerance, under which numbers are compared as text.
    Tolerance() = default;
    Tolerance(const Rational& absolute, const Rational& relative);

    bool is_set() const { return is_set_; }
    /// Returns whether the output is close enough. Both texts must be decimal numbers. Doubles decide the
    /// clear cases, and exact arithmetic decides the rest.
    bool accepts(std::string_view answer, std::string_view output) const;
    /// Returns true if the output is certainly close enough, given that the errors of the two doubles add up
    /// to at most `error`. False means only that this is not certain.
    bool surely_accepts(double answer, double output, double error) const {
        constexpr double less_rounding = 1 - 1e-12;
        const double bound = std::max(rough_absolute_, rough_relative_ * (std::abs(answer) - error));
        return std::abs(output - answer) + error < bound * less_rounding;
    }

private:
    bool is_set_ = false;
    Rational absolute_;
    Rational relative_;
    double rough_absolute_ = 0;
    double rough_relative_ = 0;
};

}  // namespace grader::problem
