#include "base/rational.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(Rational, FollowsTheFormatsGrammar) {
    for (const char* number : {"1", "+1", "-1.", ".5", "1e5", "1.5E-3", "007"})
        EXPECT_TRUE(is_decimal_number(number)) << number;
    for (const char* word : {"", ".", "-", "e5", "1e", "1e+", "inf", "nan", "0x10", "1,5", "1.0xyz", "--1"}) {
        EXPECT_FALSE(is_decimal_number(word)) << word;
    }
}

TEST(Rational, IsExact) {
    const auto number = [](const char* text) { return Rational::parse(text).value(); };
    EXPECT_TRUE(number("0.1") + number("0.2") == number("3e-1"));
    EXPECT_TRUE(Rational(100) / 3 * 3 == 100);
    EXPECT_TRUE(number("010") == 10);
    EXPECT_EQ((Rational(100) / 3).to_string(), "33.333333");
    EXPECT_EQ(Rational(100).to_string(), "100");
    EXPECT_FALSE(Rational::parse("1e999999999999"));
}

}  // namespace grader::testing
