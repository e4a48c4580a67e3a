// This file provides exact arithmetic, and reads decimal numbers without rounding them.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

/// Returns whether `text` is a floating-point number by the problem package format's grammar: a decimal
/// number with an optional sign and exponent. "inf", "nan" and hexadecimal numbers are rejected.
bool is_decimal_number(std::string_view text);

/// A Rational is an exact fraction of any size, for scores and for comparisons that doubles cannot settle.
class Rational {
public:
    Rational() : Rational(0) {}
    Rational(std::int64_t whole);

    /// Returns nothing unless `text` is a decimal number with at most 5,000 digits and an exponent within
    /// ±5,000.
    static std::optional<Rational> parse(std::string_view text);

    friend Rational operator+(const Rational& left, const Rational& right);
    friend Rational operator-(const Rational& left, const Rational& right);
    friend Rational operator*(const Rational& left, const Rational& right);
    friend Rational operator/(const Rational& left, const Rational& right);
    friend std::strong_ordering operator<=>(const Rational& left, const Rational& right);
    friend bool operator==(const Rational& left, const Rational& right) { return std::is_eq(left <=> right); }

    Rational abs() const { return *this < 0 ? 0 - *this : *this; }
    /// Rounds to `decimals` places. A half is rounded away from zero.
    Rational rounded(unsigned decimals) const;
    double to_double() const;
    /// Returns the number rounded to six decimals, without trailing zeros.
    std::string to_string() const;
    /// Returns the number as a fraction in lowest terms, such as "1/3", or as a whole number.
    std::string exact_text() const;
    /// Reads what exact_text() wrote, and throws if the text is no fraction or whole number.
    static Rational from_exact_text(const std::string& text);

private:
    // Value is defined in rational.cpp, because Boost.Multiprecision is slow to compile.
    struct Value;
    explicit Rational(Value value);
    std::shared_ptr<const Value> value_;
};

}  // namespace grader
