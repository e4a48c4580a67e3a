// `generate` and `verify`, on a small package and on our own.
#include <set>

#include "base/digest.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

class Authoring : public GraderTest {
protected:
    Authoring() {
        files.write("p/problem.yaml",
                    "problem_format_version: 2025-09\nname: Sum\nuuid: 1\nlimits:\n  time_limit: 1\n");
        files.write("p/generators/pair.py", "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 10)\n");
        files.write(
            "p/input_validators/small.py",
            "import sys\nif abs(int(input().split()[0])) > 2e9: sys.exit('too large')\nsys.exit(42)\n");
        files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c"));
        plan("      - small: pair.py 1 {seed}\n      - large: {in: 2000000000 2000000000}\n");
    }

    void plan(const std::string& secret_tests) const {
        files.write("p/generators/generators.yaml",
                    "solution: /submissions/accepted/sum.c\ndata:\n  secret:\n    data:\n" + secret_tests);
    }

    Words data() const { return files_beneath(files.path("p/data")); }
};

TEST_F(Authoring, GenerateWritesInputsAnswersAndTheirHashes) {
    EXPECT_EQ(grader({"generate", "p"}).out, "p: 2 tests; 4 files written, 0 unchanged, 0 removed\n");
    EXPECT_THAT(data(), ElementsAre("secret/1-small.ans", "secret/1-small.in", "secret/2-large.ans",
                                    "secret/2-large.in"));
    EXPECT_EQ(files.read("p/data/secret/2-large.ans"), "4000000000\n");
    EXPECT_THAT(files.read("p/generators/manifest.json"),
                AllOf(HasSubstr("\"version\": 1"), HasSubstr(Digest::of("4000000000\n").hex())));
    use_empty_cache();
    const Finished again = grader({"generate", "p", "-v"});
    EXPECT_THAT(again.out, HasSubstr("0 files written, 4 unchanged"));
    EXPECT_THAT(again.err, Not(HasSubstr("pair.py")));
}

TEST_F(Authoring, OtherCommandsGenerateWithoutWritingIntoThePackage) {
    const Words before = files_beneath(files.path("p"));
    EXPECT_THAT(verdict_of_path("p", "submissions/overflow.c"), StartsWith("WA secret/2-large"));
    EXPECT_THAT(grader({"verify", "p"}), ExitsWith(0));
    EXPECT_EQ(files_beneath(files.path("p")), before);
    EXPECT_FALSE(fs::exists(files.path("p/data")));
}

TEST_F(Authoring, StaleDataIsNeverJudgedOnAndGenerateRemovesOnlyItsOwn) {
    grader({"generate", "p"});
    files.write("p/data/secret/mine.in", "5 5\n");
    files.write("p/data/secret/mine.ans", "10\n");
    plan("      - small: pair.py 7 0\n");
    const Finished stale = grader({"judge", "p", "submissions/overflow.c", "--json"});
    EXPECT_THAT(each_test(stale.submission(), "name"), ElementsAre("secret/1-small", "secret/mine"));
    EXPECT_THAT(stale.err, HasSubstr("is out of date for 1 test"));

    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("2 files written, 0 unchanged, 2 removed"));
    EXPECT_THAT(data(),
                ElementsAre("secret/1-small.ans", "secret/1-small.in", "secret/mine.ans", "secret/mine.in"));
    EXPECT_EQ(files.read("p/data/secret/1-small.ans"), "7\n");
}

TEST_F(Authoring, AHandEditedFileIsKeptUnlessForced) {
    grader({"generate", "p"});
    files.write("p/data/secret/2-large.in", "4 4\n");
    const Finished judged = grader({"judge", "p", "submissions/overflow.c"});
    EXPECT_THAT(judged, ExitsWith(0));
    EXPECT_THAT(judged.err, HasSubstr("2-large.in: was edited after it was generated"));
    const Finished refused = grader({"generate", "p"});
    EXPECT_THAT(refused, ExitsWith(2));
    EXPECT_THAT(refused.err, HasSubstr("--force"));
    EXPECT_EQ(files.read("p/data/secret/2-large.in"), "4 4\n");
    EXPECT_THAT(grader({"generate", "p", "--force"}), ExitsWith(0));
    EXPECT_EQ(files.read("p/data/secret/2-large.in"), "2000000000 2000000000\n");
}

TEST_F(Authoring, AFailingProgramIsNamedAndTheOldDataStays) {
    grader({"generate", "p"});
    const Words before = data();
    plan("      - new: pair.py 3 3\n      - bad: pair.py 1 ten\n");
    const Finished crashed = grader({"generate", "p"});
    EXPECT_THAT(crashed, ExitsWith(2));
    EXPECT_THAT(crashed.err, AllOf(HasSubstr("generators.yaml:6: cannot make the input of secret/2-bad: "
                                             "\"generators/pair.py 1 ten\" exited with status 1"),
                                   HasSubstr("ValueError")));
    plan("      - huge: pair.py 9000000000 0\n");
    for (const char* command : {"generate", "verify"}) {
        const Finished invalid = grader({command, "p"});
        EXPECT_THAT(invalid, ExitsWith(1));
        EXPECT_THAT(invalid.out + invalid.err,
                    AllOf(HasSubstr("1-huge.in: is not valid"), HasSubstr("too large")));
    }
    EXPECT_EQ(data(), before);
}

TEST_F(Authoring, ASolverThatWasNotNamedIsNamedWheneverItMakesAnAnswer) {
    files.write("p/generators/generators.yaml", "data: {secret: {data: {a: {in: 1 2}}}}\n");
    EXPECT_THAT(grader({"generate", "p"}).err, HasSubstr("accepted/sum.c makes the answers"));
    files.write("p/submissions/accepted/a.c", files.read("submissions/overflow.c"));
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).err, HasSubstr("accepted/a.c makes the answers"));
}

TEST_F(Authoring, VerifyNoticesAGeneratorThatIsNotDeterministic) {
    files.write("p/generators/pair.py", "import os\nprint(1, int.from_bytes(os.urandom(6), 'big'))\n");
    grader({"generate", "p"});
    fs::remove_all(files.path("p/data"));
    use_empty_cache();
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out, HasSubstr("secret/1-small.in comes out differently here"));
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
    // The margins around the time limit depend on the machine's speed.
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
