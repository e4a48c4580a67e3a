#include "base/rational.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr int max_digits = 5000;

/// The number has no expression templates, whose temporary objects the static analyzer takes for dangling.
boost::multiprecision::cpp_int power_of_ten(unsigned exponent) {
    namespace mp = boost::multiprecision;
    return pow(mp::number<mp::cpp_int_backend<>, mp::et_off>(10), exponent);
}

struct DecimalParts {
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    bool negative_exponent = false;
    std::string_view exponent;
};

bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<DecimalParts> split_decimal(std::string_view text) {
    DecimalParts parts;
    parts.negative = take_sign(text);
    parts.whole = take_digits(text);
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        parts.fraction = take_digits(text);
    }
    if (parts.whole.empty() && parts.fraction.empty()) return std::nullopt;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        parts.negative_exponent = take_sign(text);
        parts.exponent = take_digits(text);
        if (parts.exponent.empty()) return std::nullopt;
    }
    if (!text.empty()) return std::nullopt;
    return parts;
}

}  // namespace

bool is_decimal_number(std::string_view text) {
    return split_decimal(text).has_value();
}

struct Rational::Value {
    boost::multiprecision::cpp_rational number;
};

Rational::Rational(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

Rational::Rational(std::int64_t whole) : Rational(Value{whole}) {}

std::optional<Rational> Rational::parse(std::string_view text) {
    using boost::multiprecision::cpp_int;
    const std::optional<DecimalParts> parts = split_decimal(text);
    if (!parts || parts->whole.size() + parts->fraction.size() > max_digits) return std::nullopt;
    int exponent = 0;
    const auto read = std::from_chars(parts->exponent.begin(), parts->exponent.end(), exponent);
    if (read.ec == std::errc::result_out_of_range || exponent > max_digits) return std::nullopt;
    exponent = (parts->negative_exponent ? -exponent : exponent) - static_cast<int>(parts->fraction.size());

    cpp_int digits = 0;
    for (const std::string_view run : {parts->whole, parts->fraction}) {
        for (const char digit : run) digits = digits * 10 + (digit - '0');
    }
    if (parts->negative) digits = -digits;
    const cpp_int scale = power_of_ten(static_cast<unsigned>(std::abs(exponent)));
    if (exponent >= 0) return Rational(Value{cpp_int(digits * scale)});
    return Rational(Value{{digits, scale}});
}

Rational operator+(const Rational& left, const Rational& right) {
    return Rational(Rational::Value{left.value_->number + right.value_->number});
}

Rational operator-(const Rational& left, const Rational& right) {
    return Rational(Rational::Value{left.value_->number - right.value_->number});
}

Rational operator*(const Rational& left, const Rational& right) {
    return Rational(Rational::Value{left.value_->number * right.value_->number});
}

Rational operator/(const Rational& left, const Rational& right) {
    return Rational(Rational::Value{left.value_->number / right.value_->number});
}

std::strong_ordering operator<=>(const Rational& left, const Rational& right) {
    return left.value_->number.compare(right.value_->number) <=> 0;
}

double Rational::to_double() const {
    return value_->number.convert_to<double>();
}

std::string Rational::to_string() const {
    std::string text = fmt::format("{:.6f}", to_double());
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

Rational Rational::rounded(unsigned decimals) const {
    using boost::multiprecision::cpp_int;
    const cpp_int scale = power_of_ten(decimals);
    const cpp_int above = numerator(value_->number) * scale;
    const cpp_int below = denominator(value_->number);
    const cpp_int nearest = (2 * above + above.sign() * below) / (2 * below);
    return Rational(Value{{nearest, scale}});
}

std::string Rational::exact_text() const {
    return value_->number.str();
}

Rational Rational::from_exact_text(const std::string& text) {
    return Rational(Value{boost::multiprecision::cpp_rational(text)});
}

}  // namespace grader
