#include "authoring/bounds.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {

TEST(BoundTally, CountsABoundForEachGroupOnlyWhereItDiffers) {
    authoring::BoundTally tally;
    tally.add(
        "\"n\": min-value-hit\n\"u\": min-value-hit\nconstant-bounds \"n\": 1 10\nconstant-bounds \"u\": 1 "
        "3\n",
        "small");
    tally.add(
        "\"n\":\n\"u\":\nfeature \"tree\": hit\nconstant-bounds \"n\": 1 10\nconstant-bounds \"u\": 1 "
        "4\nvariable \"n\"\n",
        "small");
    tally.add("\"n\": max-value-hit\n\"u\":\nconstant-bounds \"n\": 1 1000\nconstant-bounds \"u\": 1 ?\n",
              "large");
    judge::ProblemReport report;
    report.unreached_bounds = tally.unreached();
    EXPECT_THAT(judge::notes_on_tests(report).at(0).items,
                ElementsAre("no test with large reaches the upper bound of \"u\"",
                            "no test with small reaches the upper bound of \"n\", 10"));
}

TEST(BoundTally, NamesEveryBoundButNoneThatOnlySamplesHave) {
    authoring::BoundTally tally;
    for (char name = 'a'; name <= 'z'; ++name) {
        const std::string quoted = std::string("\"") + name + "\":";
        tally.add(quoted + "\nconstant-bounds " + quoted + " 1 5\n", "sample", true);
        tally.add(quoted + " min-value-hit\nconstant-bounds " + quoted + " 1 9\n", "large");
    }
    judge::ProblemReport report;
    report.unreached_bounds = tally.unreached();
    EXPECT_THAT(judge::notes_on_tests(report).at(0).items,
                AllOf(::testing::SizeIs(26), ::testing::Each(HasSubstr("with large"))));
    EXPECT_THAT(judge::render_verification(report, Style()), HasSubstr("the upper bound of \"z\", 9"));
}

}  // namespace grader::testing
