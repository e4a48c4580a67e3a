#include "problem/compare/tolerance.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace grader::problem {
namespace {

double nearest_double(std::string_view number) {
    if (number.starts_with('+')) number.remove_prefix(1);
    double value = 0;
    if (std::from_chars(number.begin(), number.end(), value).ec == std::errc()) return value;
    // The number is out of range. Unlike from_chars, strtod distinguishes overflow from underflow.
    return std::strtod(std::string(number).c_str(), nullptr);
}

}  // namespace

Tolerance::Tolerance(const Rational& absolute, const Rational& relative)
    : is_set_(true),
      absolute_(absolute),
      relative_(relative),
      rough_absolute_(absolute.to_double()),
      rough_relative_(relative.to_double()) {}

bool Tolerance::accepts(std::string_view answer, std::string_view output) const {
    using Double = std::numeric_limits<double>;
    const double expected = nearest_double(answer);
    const double found = nearest_double(output);
    const double distance = std::abs(found - expected);
    const double bound = std::max(rough_absolute_, rough_relative_ * std::abs(expected));
    const double rounding =
        4 * Double::epsilon() * (std::abs(expected) + std::abs(found) + bound) + Double::min();
    if (std::abs(distance - bound) > rounding) return distance <= bound;

    const std::optional<Rational> exact_expected = Rational::parse(answer);
    const std::optional<Rational> exact_found = Rational::parse(output);
    if (!exact_expected || !exact_found) return std::isfinite(distance) && distance <= bound;
    return (*exact_found - *exact_expected).abs() <= std::max(absolute_, relative_ * exact_expected->abs());
}

}  // namespace grader::problem
