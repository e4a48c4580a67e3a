// These tests check the verdicts, messages and scores of the kit's output validator.
#include "driver.hpp"

namespace grader::testing {

class KitJudge : public InEachLanguage {
protected:
    /// Returns the exit status, followed by the judge's message.
    std::string verdict_on(const std::string& output, const std::string& answer = "7") {
        bench.write("in", "9\n");
        bench.write("ans", answer);
        const DriverRun finished = run("judge", "in ans ./ one two", output);
        EXPECT_EQ(finished.out, "limit 9\n");
        return std::to_string(finished.status) + " " + bench.read("judgemessage.txt");
    }
};

INSTANTIATE_IN_EACH_LANGUAGE(KitJudge);

TEST_P(KitJudge, AcceptsAnyWhiteSpaceAndGivesScores) {
    EXPECT_EQ(verdict_on("word abc"), "42 abc one two\n");
    EXPECT_EQ(verdict_on(std::string(65'533, ' ') + "integer\r\n\t007 \n\n"), "42 equal\n");
    EXPECT_EQ(bench.read("score.txt"), "7\n");
    EXPECT_EQ(verdict_on("decimal 2.5e-1"), "42 a share\n");
    EXPECT_EQ(bench.read("score_multiplier.txt"), "0.25\n");
}

TEST_P(KitJudge, RejectsWhatDoesNotFitWithoutAScore) {
    EXPECT_EQ(verdict_on("integer 6"), "43 case 1: differs\n");
    EXPECT_EQ(verdict_on("integer"), "43 case 1: expected x from -9 to 9, found nothing more\n");
    EXPECT_EQ(verdict_on("integer 7 8"), "43 expected nothing more, found \"8\"\n");
    EXPECT_EQ(verdict_on("\x1b"),
              "43 case 1: expected a kind (one of integer decimal word), found \"\\x1b\"\n");
    const std::vector<std::string> outputs = {"integer 10",  "integer " + std::string(100'000, '0'),
                                              "decimal nan", "decimal 1e999",
                                              "decimal 0x1", "decimal 0_1",
                                              "decimal .",   "word abcd"};
    for (const std::string& output : outputs)
        EXPECT_THAT(verdict_on(output), StartsWith("43 case 1: expected "));
    EXPECT_FALSE(fs::exists(bench.path("score.txt")));
}

TEST_P(KitJudge, DoesNotBlameTheSubmissionForThePackage) {
    EXPECT_EQ(verdict_on("integer 7", "?"), "2 the answer file: expected x from -9 to 9, found \"?\"\n");
    EXPECT_EQ(run("judge", "missing ans ./").status, 2);
    EXPECT_THAT(run("judge", "in").err, StartsWith("usage: "));
}

}  // namespace grader::testing
