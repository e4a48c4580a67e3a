// These tests check that a statement within the size limit cannot cost much more than its size.
#include "statement_fixture.hpp"

namespace grader::testing {

class ExpandingStatement : public StatementTest {
protected:
    static std::string times(int count, const std::string& text) {
        std::string all;
        while (count-- > 0) all += text;
        return all;
    }

    const std::string long_word = std::string(100'000, 'y');
};

TEST_F(ExpandingStatement, IsRefusedWhenItRepeatsALongLink) {
    for (const std::string& target : {"http://x/" + long_word, long_word, "x '" + long_word + "'"}) {
        EXPECT_EQ(markdown("[a]: " + target + "\n\n" + times(4000, "[a] ")), "");
        EXPECT_THAT(warnings, HasSubstr("expands to more than 8 MiB, so no statement is shown"));
    }
}

TEST_F(ExpandingStatement, IsRefusedWhenItRepeatsALongConstant) {
    files.write("p/problem.yaml", "constants: {a: " + long_word + "}");
    files.write("p/statement/inner.tex", times(3000, "\\constant{a}"));
    EXPECT_EQ(latex("\\input{inner}"), "");
    EXPECT_THAT(warnings, HasSubstr("grows by more than 1 MiB from its constants"));
    EXPECT_EQ(markdown(times(3000, "{{a}}")), "");
    EXPECT_THAT(warnings, HasSubstr("problem.en.md: grows by more than 1 MiB from its constants"));
}

TEST_F(ExpandingStatement, IsRefusedWithVeryManyFiguresOrFaults) {
    EXPECT_EQ(markdown(times(1001, "![](dot.png) ")), "");
    EXPECT_THAT(warnings, HasSubstr("has more than 1000 figures"));
    EXPECT_EQ(markdown(times(101, "![](gone.png) ")), "");
    EXPECT_THAT(warnings, HasSubstr("has more than 100 faults"));
}

TEST_F(ExpandingStatement, IsRefusedInAShapeThatIsSlowToParse) {
    EXPECT_EQ(markdown(times(2001, "]([\r")), "");
    EXPECT_THAT(warnings, HasSubstr("more than 2000 lines without a blank one"));
    EXPECT_EQ(markdown(times(101, "- > 1. ") + "a\n"), "");
    EXPECT_THAT(warnings, HasSubstr("more than 200 lists in one line"));
}

}  // namespace grader::testing
