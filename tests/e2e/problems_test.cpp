// Problems as people bring them: odd files, missing parts, groups, scores and checkers.
#include "grader_fixture.hpp"

namespace grader::testing {

class Problems : public GraderTest {
protected:
    void add_test(const std::string& name, const std::string& input, const std::string& answer) const {
        files.write("p/data/" + name + ".in", input + "\n");
        files.write("p/data/" + name + ".ans", answer + "\n");
    }

    json::value judged(const Words& flags = {}) const {
        Words arguments = {"judge", "p", "submissions/overflow.c", "--json"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return grader(arguments).submission();
    }
};

TEST_F(Problems, AnswersWithOtherLineEndsOrEncodingsAreReadAsTheirText) {
    files.write("sum/1.ans", as_utf16("3\r\n"));
    files.write("sum/2.ans",
                "\xEF\xBB\xBF"
                "0\r\n");
    files.write("sum/10.in",
                "\xEF\xBB\xBF"
                "2000000000 2000000000\r\n");
    const Finished finished = grader({"judge", "sum", "submissions/sum.c"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.err, AllOf(HasSubstr("sum/1.ans: was saved as UTF-16"),
                                    HasSubstr("sum/2.ans: was saved with a byte-order mark")));
}

TEST_F(Problems, AZipOfBareTestsLoadsAndLeavesNothingUnpacked) {
    files.zip("tests.zip", {{"tests/1.in", "1 2"}, {"tests/1.out", "3"}, {"__MACOSX/tests/._1.in", "x"}});
    EXPECT_EQ(verdict_of_path("tests.zip", "submissions/sum.c"), "AC");
    EXPECT_THAT(entries_of(files.path("tmp")), IsEmpty());
}

TEST_F(Problems, NoTestsOrNoAnswerIsUnusableAndNeverAccepted) {
    files.write("p/problem.yaml", "name: Empty\n");
    for (const char* command : {"judge", "verify", "generate"}) {
        const Finished finished =
            grader(command[0] == 'j' ? Words{command, "p", "submissions/sum.c"} : Words{command, "p"});
        EXPECT_THAT(finished, ExitsWith(2));
        EXPECT_THAT(finished.err, HasSubstr("p: has no tests"));
    }
    fs::remove(files.path("sum/2.ans"));
    const Finished finished = grader({"judge", "sum", "submissions/sum.c", "--json"});
    EXPECT_THAT(finished, ExitsWith(2));
    EXPECT_THAT(finished.err,
                HasSubstr("sum/2.in: has no answer, and there is no solution to make one; add 2.ans"));
    EXPECT_EQ(finished.json().at("problems").at(0).at("diagnostics").at(0).at("path"), "2.in");
}

TEST_F(Problems, RunningOnlyAFailingGroupGivesItsFailure) {
    add_test("secret/easy/1", "1 2", "3");
    add_test("secret/hard/1", "2000000000 2000000000", "4000000000");
    EXPECT_EQ(judged({"--tests", "secret/hard"}).at("verdict"), "WA");
    EXPECT_EQ(judged({"--tests", "secret/e*"}).at("verdict"), "AC");
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c", "--tests", "secret/none"}), ExitsWith(2));
}

TEST_F(Problems, GroupPointsAddUpExactly) {
    files.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
    files.write("p/data/secret/a/test_group.yaml", "max_score: 58\nscore_aggregation: sum\n");
    files.write("p/data/secret/b/test_group.yaml", "max_score: 30\n");
    files.write("p/data/secret/c/test_group.yaml", "max_score: 12\nrequire_pass: secret/b\n");
    for (int test = 0; test < 49; ++test) add_test("secret/a/" + std::to_string(test), "1 2", "3");
    add_test("secret/b/1", "2000000000 2000000000", "4000000000");
    add_test("secret/c/1", "1 2", "3");
    const json::value submission = judged();
    EXPECT_EQ(submission.at("score"), 58.0);
    EXPECT_EQ(submission.at("verdict"), "WA");
    EXPECT_EQ(submission.at("tests").as_array().size(), 50);
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).out, HasSubstr("accepted, score 100,"));
}

TEST_F(Problems, ComparisonFlagsComeFromThePackageOrTheCommandLine) {
    add_test("secret/1", "1 2", "3.0001");
    EXPECT_EQ(judged().at("verdict"), "WA");
    EXPECT_EQ(judged({"--compare", "float_tolerance 1e-3"}).at("verdict"), "AC");
    files.write("p/data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 1e-3]\n");
    EXPECT_EQ(judged().at("verdict"), "AC");
    EXPECT_EQ(judged({"--compare", ""}).at("verdict"), "WA");
}

TEST_F(Problems, ACheckerDecidesExplainsAndScores) {
    files.write("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
    add_test("secret/1", "1 2", "half");
    add_test("secret/2", "2 2", "reject");
    files.write("p/output_validator/check.py", R"(import sys
given, answer, feedback = open(sys.argv[1]).read(), open(sys.argv[2]).read().strip(), sys.argv[3]
if answer == "half":
    open(feedback + "score_multiplier.txt", "w").write("0.5")
    sys.exit(42)
open(feedback + "judgemessage.txt", "w").write(f"{given.strip()} gave {input()}")
sys.exit(43)
)");
    const json::value submission = judged();
    EXPECT_EQ(submission.at("score"), 25.0);
    EXPECT_EQ(submission.at("message"), "secret/2: 2 2 gave 4");
}

TEST_F(Problems, ACheckerThatFailsGivesAJudgeErrorWhichIsNotRemembered) {
    use_empty_cache();
    files.write("crashes.py", "raise ValueError('lost my place')\n");
    EXPECT_THAT(verdict_of_path("sum", "submissions/sum.c", {"--checker", "crashes.py"}),
                AllOf(StartsWith("JE 1: the checker exited with status 1"), HasSubstr("lost my place")));
    EXPECT_THAT(grader({"judge", "sum", "submissions/sum.c", "--checker", "crashes.py", "-v"}).err,
                HasSubstr("crashes.py on 1: ran"));
    files.write("broken.c", "not C");
    EXPECT_THAT(verdict_of_path("sum", "submissions/sum.c", {"--checker", "broken.c"}),
                StartsWith("JE the checker broken.c cannot be built"));
    files.write("hangs.py", "while True: pass\n");
    files.write("sum/problem.yaml", "limits:\n  validation_time: 1\n");
    EXPECT_THAT(verdict_of_path("sum", "submissions/sum.c", {"--checker", "hangs.py"}),
                StartsWith("JE 1: the checker used more than the time limit"));
}

}  // namespace grader::testing
