#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/rational.hpp"

namespace grader::problem {

/// How far a number may be from the answer's: within the absolute or the relative bound, inclusive.
class Tolerance {
public:
    /// None: numbers are compared as words.
    Tolerance() = default;
    Tolerance(const Rational& absolute, const Rational& relative);

    bool is_set() const { return is_set_; }
    /// Both must be decimal numbers. Doubles decide the clear cases, and exact arithmetic the rest.
    bool accepts(std::string_view answer, std::string_view output) const;
    /// The same of two numbers that together are known to within `error`. False if that does not settle it.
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
