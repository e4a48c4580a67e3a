// These tests run `verify` on a small package, and on the packages in problems/.
#include <set>

#include "authoring_fixture.hpp"

namespace grader::testing {

TEST_F(Authoring, VerifyNoticesAGeneratorThatIsNotDeterministic) {
    files.write("p/generators/pair.py", "import os\nprint(1, int.from_bytes(os.urandom(6), 'big'))\n");
    grader({"generate", "p"});
    fs::remove_all(files.path("p/data"));
    use_empty_cache();
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out, HasSubstr("secret/1-small.in comes out differently here"));
}

TEST_F(Authoring, VerifyNotesUnreachedBoundsAndWhatOnlyOneTestCatches) {
    // In the legacy format, a label is settled by the first failure.
    files.write("p/problem.yaml", "name: Sum\n");
    files.write("p/.timelimit", "1\n");
    files.write("p/input_validators/small.py", R"(import os, sys
a = int(input().split()[0])
with open(os.environ["TEST_OVERVIEW_LOG"], "w") as log:
    print('"a":', "min-value-hit" * (a == 1), "max-value-hit" * (a == 5), file=log)
    print('constant-bounds "a": 1 5', file=log)
sys.exit(42)
)");
    plan(
        "      - large: {in: 2000000000 2000000000}\n      - small: pair.py 1 2\n      - other: pair.py 3 "
        "4\n");
    files.write("p/submissions/wrong_answer/overflow.c", files.read("submissions/overflow.c"));
    files.write("p/submissions/wrong_answer/twice.c", c_sum("a += a != 1;"));
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("note: no test reaches the upper bound of \"a\", 5\n"),
                                    Not(HasSubstr("lower bound")),
                                    HasSubstr("note: only secret/1-large catches wrong_answer/overflow.c\n"),
                                    Not(HasSubstr("catches wrong_answer/twice.c"))));
    const Finished as_json = grader({"verify", "p", "--json"});
    EXPECT_EQ(as_json.json().at("problems").at(0).at("unreached_bounds").at(0).at("side"), "upper");
    EXPECT_EQ(as_json.submission(1).at("only_failed_test"), "secret/1-large");
}

TEST_F(Authoring, VerifyWarnsOfAHandWrittenTestThatGitIgnores) {
    plan("      - small: pair.py 1 2\n");
    files.write("p/data/secret/by-hand.in", "4 5\n");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(Not(HasSubstr(".gitignore")), Not(HasSubstr("solution:"))));
    files.write("p/.gitignore", "/data/secret/\n");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(HasSubstr("by-hand.in: is not listed"), Not(HasSubstr("small.in: is not listed"))));
}

TEST_F(Authoring, VerifyHoldsEachSubmissionToItsLabel) {
    files.write("p/submissions/wrong_answer/overflow.c", files.read("submissions/overflow.c"));
    files.write("p/submissions/ideas/sum.py", files.read("submissions/sum.py"));
    const Finished sound = grader({"verify", "p"});
    EXPECT_THAT(sound, ExitsWith(0));
    EXPECT_THAT(
        sound.out,
        AllOf(::testing::ContainsRegex("wrong_answer/overflow.c +WA +[0-9.]+ s +[0-9.]+ .iB +secret/2-large"),
              HasSubstr("OK p: 2 of 2 submissions as labelled, 1 not checked")));

    files.write("p/submissions/wrong_answer/right.c", files.read("submissions/sum.c"));
    const Finished finished = grader({"verify", "p", "--json"});
    EXPECT_THAT(finished, ExitsWith(1));
    Words expectations;
    for (std::size_t i = 0; i < 4; ++i)
        expectations.push_back(text_of(finished.submission(i).at("as_expected")));
    EXPECT_THAT(expectations, ElementsAre("true", "null", "true", "false"));
    EXPECT_THAT(grader({"verify", "p"}).out,
                HasSubstr("wrong_answer/right.c: it should get WA on some test, but does on none"));
}

TEST_F(Authoring, VerifySkipsALanguageThatIsNotInstalledAndGoesOnPastABrokenPackage) {
    files.write("home/.config/grader/languages/java.yaml", "tool: no-such-javac\n");
    files.write("p/submissions/accepted/Sum.java", files.read("submissions/Sum.java"));
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("skipped"), HasSubstr("apt install default-jdk-headless")));
    const Finished both = grader({"verify", "nowhere", "p"});
    EXPECT_THAT(both, ExitsWith(2));
    EXPECT_THAT(both.out, HasSubstr("OK p:"));
}

class OurProblems : public GraderTest, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(, OurProblems,
                         ::testing::Values("curling", "curlingpath", "floodbig", "floodit", "oddstone"),
                         [](const auto& problem) { return problem.param; });

TEST_P(OurProblems, VerifyWithNoFindingAndMatchTheirManifest) {
    const std::string package = GRADER_SOURCE_DIR "/problems/" + GetParam();
    ASSERT_TRUE(fs::exists(package + "/generators/manifest.json"));
    const Finished finished = grader({"verify", package, "--json"});
    EXPECT_THAT(finished, ExitsWith(0));
    const json::value problem = finished.json().at("problems").at(0);
    // Findings about the time limit are allowed, because its margins depend on the machine's speed.
    for (const json::value& finding : problem.at("diagnostics").as_array())
        EXPECT_THAT(text_of(finding.at("message")), HasSubstr("the time limit"));
    EXPECT_EQ(problem.at("time_limit"), 1.0);
    std::set<std::string> verdicts;
    for (const json::value& submission : problem.at("submissions").as_array()) {
        EXPECT_EQ(submission.at("as_expected"), true) << submission.at("name");
        verdicts.insert(text_of(submission.at("verdict")));
    }
    EXPECT_THAT(verdicts, ::testing::IsSupersetOf({"AC", "RTE", "TLE", "WA"}));
    EXPECT_EQ(verdict_of_path(package, GRADER_SOURCE_DIR "/reference/" + GetParam()), "AC");
}

}  // namespace grader::testing
