#include "problem/compare/compare.hpp"

#include <rapidcheck.h>

#include "base/text.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns "AC", or the message about the first difference.
std::string outcome_of_comparing(std::string_view answer, std::string_view output,
                                 std::string_view flags = "") {
    const std::optional<problem::Difference> difference =
        problem::compare(Blob(std::string(answer)), Blob(std::string(output)),
                         problem::CompareOptions::parse(split_words(flags)));
    return difference ? difference->message : "AC";
}

bool is_accepted(std::string_view answer, std::string_view output, std::string_view flags = "") {
    return outcome_of_comparing(answer, output, flags) == "AC";
}

}  // namespace

TEST(Compare, IgnoresLineEndsSpacingAndCase) {
    EXPECT_TRUE(is_accepted("1 2\r\n3\r\n", "1 2\n3\n"));
    EXPECT_TRUE(is_accepted("1 2\n3\n", "1 2\r\n3\r\n"));
    EXPECT_TRUE(is_accepted("Yes no", "\f\v YES\tNo\n\n"));
    EXPECT_TRUE(is_accepted("", " \n"));
    EXPECT_FALSE(is_accepted("\xC3\x89", "\xC3\xA9"));
    EXPECT_FALSE(is_accepted("1 2", std::string("1\0 2", 4)));
    EXPECT_FALSE(is_accepted("1.0", "1"));
}

TEST(Compare, SaysWhereAndWhat) {
    EXPECT_EQ(outcome_of_comparing("1\n2\n4\n", "1\n2\n5\n"), "line 3: expected \"4\", got \"5\"");
    EXPECT_EQ(outcome_of_comparing("1\n", "1\n2\n"), "line 2: expected the end of the output, got \"2\"");
    EXPECT_EQ(outcome_of_comparing("1\n2\n", "1\n"), "line 2: expected \"2\", but the output ended");
    EXPECT_EQ(outcome_of_comparing("1", "\xFF"), "line 1: expected \"1\", got \"\\xFF\"");
    EXPECT_THAT(outcome_of_comparing(std::string(500, 'a') + "b", std::string(500, 'a') + "c"),
                AllOf(HasSubstr("ab\""), HasSubstr("ac\""), HasSubstr("byte 501")));
    const problem::Difference difference =
        problem::compare(Blob("x\n1 2 3\r\n"), Blob("x\n1 9 3\n"), {}).value();
    EXPECT_EQ(difference.answer_line, "1 2 3");
    EXPECT_EQ(difference.output_line, "1 9 3");
}

TEST(Compare, CanMindCaseAndSpace) {
    EXPECT_FALSE(is_accepted("Yes", "yes", "case_sensitive"));
    EXPECT_TRUE(is_accepted("a  b\n", "A  B\n", "space_change_sensitive"));
    for (const char* output : {" a b\n", "a  b\n", "a\tb\n", "a b", "a b\r\n"}) {
        EXPECT_FALSE(is_accepted("a b\n", output, "space_change_sensitive")) << output;
    }
}

TEST(Compare, TakesInfinityAndNanAsWords) {
    const char* tolerance = "float_tolerance 1e-6";
    EXPECT_TRUE(is_accepted("inf", "inf", tolerance));
    EXPECT_TRUE(is_accepted("nan", "NaN", tolerance));
    EXPECT_FALSE(is_accepted("inf", "-inf", tolerance));
    EXPECT_FALSE(is_accepted("1.0", "nan", tolerance));
    EXPECT_FALSE(is_accepted("1.0", "1.0xyz", tolerance));
    EXPECT_FALSE(is_accepted("16", "0x10", tolerance));
    EXPECT_FALSE(is_accepted("0x10", "16", tolerance));
    EXPECT_TRUE(is_accepted("200", "+2.000E2", tolerance));
}

TEST(Compare, IncludesTheBoundExactly) {
    EXPECT_TRUE(is_accepted("1", "1.5", "float_absolute_tolerance 0.5"));
    // In doubles, 1.1 - 1 is more than 0.1.
    EXPECT_TRUE(is_accepted("1", "1.1", "float_absolute_tolerance 0.1"));
    EXPECT_FALSE(is_accepted("1", "1.100000000000000000000000000001", "float_absolute_tolerance 0.1"));
    EXPECT_TRUE(is_accepted("-100", "-110", "float_relative_tolerance 0.1"));
    EXPECT_FALSE(is_accepted("100", "111", "float_relative_tolerance 0.1"));
    EXPECT_FALSE(is_accepted("0", "1e-400", "float_relative_tolerance 0.1"));
    EXPECT_TRUE(
        is_accepted("0 1000", "0.1 1001", "float_absolute_tolerance 0.1 float_relative_tolerance 0.001"));
    EXPECT_TRUE(is_accepted("1e400", "10e399", "float_tolerance 1e-9"));
    EXPECT_FALSE(is_accepted("1e400", "2e400", "float_tolerance 1e-9"));
    EXPECT_FALSE(is_accepted("1", "1e99999999999", "float_tolerance 1e-9"));
}

TEST(Compare, AgreesWithWholeNumberArithmetic) {
    EXPECT_TRUE(rc::check([] {
        const int answer = *rc::gen::inRange(-100'000, 100'000);
        const int bound = *rc::gen::inRange(0, 50);
        const int error = *rc::gen::inRange(-bound - 2, bound + 3);
        const auto thousandths = [](int count) { return std::to_string(count) + "e-3"; };
        RC_ASSERT(is_accepted(thousandths(answer), thousandths(answer + error),
                              "float_absolute_tolerance " + thousandths(bound)) ==
                  (std::abs(error) <= bound));
    }));
}

TEST(Compare, AgreesWithComparingListsOfWords) {
    EXPECT_TRUE(rc::check([] {
        const auto text =
            rc::gen::resize(5, rc::gen::container<std::string>(rc::gen::elementOf(std::string("aA1 \n\r"))));
        const std::string answer = *text;
        const std::string output = *text;
        RC_ASSERT(is_accepted(answer, output) ==
                  (split_words(ascii_lower(answer)) == split_words(ascii_lower(output))));
        RC_ASSERT(is_accepted(answer, output, "case_sensitive space_change_sensitive") == (answer == output));
    }));
}

TEST(Compare, RefusesFlagsThatTheFormatForbids) {
    const auto refusal = [](const char* flags) {
        return refusal_of([&] { problem::CompareOptions::parse(split_words(flags)); });
    };
    EXPECT_THAT(refusal("float_tolerence 1"), HasSubstr("did you mean \"float_tolerance\"?"));
    for (const char* flags : {"float_tolerance", "float_tolerance x", "float_tolerance -1"})
        EXPECT_THAT(refusal(flags), HasSubstr("needs a number"));
    EXPECT_THAT(refusal("float_tolerance 1 float_relative_tolerance 1"), HasSubstr("set already"));
    EXPECT_THAT(refusal("float_absolute_tolerance 1 float_absolute_tolerance 1"), HasSubstr("set already"));
}

TEST(Compare, AgreesWithProblemtoolsOnItsOwnCases) {
    const fs::path folder = DEFAULT_VALIDATOR_CASES;
    if (folder.empty())
        GTEST_SKIP() << "these cases are not ours to ship; configure with -DDEFAULT_VALIDATOR_CASES=FOLDER";
    int count = 0;
    for (const fs::path& test : entries_of(folder)) {
        if (!fs::is_directory(test)) continue;
        const std::string flags = fs::exists(test / "args.txt") ? read_file(test / "args.txt") : "";
        EXPECT_EQ(is_accepted(read_file(test / "judge.ans"), read_file(test / "user.out"), flags),
                  trim(read_file(test / "expected_exit_code.txt")) == "42")
            << test;
        ++count;
    }
    EXPECT_GE(count, 24);
}

}  // namespace grader::testing
