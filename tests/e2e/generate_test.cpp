#include <cstdlib>

#include "authoring_fixture.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"

namespace grader::testing {

class Generate : public Authoring {
protected:
    /// Runs the command that a message gives to repeat a failure, and returns all that it prints.
    std::string repeated(const std::string& message) {
        const std::string lead = "to repeat it: grader";
        const std::size_t start = message.find(lead) + lead.size();
        const std::string command =
            "cd " + shell_command(Words{files.path()}) + " && GRADER_CACHE_DIR=" +
            shell_command(Words{environment["GRADER_CACHE_DIR"], built_program("grader")}) +
            message.substr(start, message.find('\n', start) - start) + " >said 2>&1";
        EXPECT_NE(std::system(command.c_str()), 0);
        return files.read("said");
    }
};

TEST_F(Generate, WritesInputsAnswersAndTheirHashes) {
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

TEST_F(Generate, OtherCommandsGenerateWithoutWritingIntoThePackage) {
    const Words before = files_beneath(files.path("p"));
    EXPECT_THAT(verdict_of_path("p", "submissions/overflow.c"), StartsWith("WA secret/2-large"));
    EXPECT_THAT(grader({"verify", "p"}), ExitsWith(0));
    EXPECT_EQ(files_beneath(files.path("p")), before);
    EXPECT_FALSE(fs::exists(files.path("p/data")));
}

TEST_F(Generate, StaleDataIsNeverJudgedOnAndGenerateRemovesOnlyItsOwn) {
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

TEST_F(Generate, DataOutlivesItsGenerators) {
    grader({"generate", "p"});
    files.write("p/data/secret/mine.in", "5 5\n");
    files.write("p/data/secret/mine.ans", "10\n");
    const Words before = data();
    for (const char* removed : {"p/generators/generators.yaml", "p/generators"}) {
        fs::remove_all(files.path(removed));
        EXPECT_THAT(verdict_of_path("p", "submissions/overflow.c"), StartsWith("WA secret/2-large"));
        EXPECT_THAT(grader({"generate", "p"}), ExitsWith(0));
        EXPECT_EQ(data(), before);
    }
}

TEST_F(Generate, AHandEditedFileIsKeptUnlessForced) {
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

TEST_F(Generate, AFailingProgramIsNamedAndTheOldDataStays) {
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

TEST_F(Generate, ASolverThatWasNotNamedIsNamedWheneverItMakesAnAnswer) {
    files.write("p/generators/generators.yaml", "data: {secret: {data: {a: {in: 1 2}}}}\n");
    EXPECT_THAT(grader({"generate", "p"}).err, HasSubstr("accepted/sum.c makes the answers"));
    files.write("p/submissions/accepted/a.c", files.read("submissions/overflow.c"));
    EXPECT_THAT(grader({"judge", "p", "submissions/sum.c"}).err, HasSubstr("accepted/a.c makes the answers"));
}

TEST_F(Generate, EachFailureComesWithACommandThatRepeatsIt) {
    plan("      - bad: pair.py 1 'ten $x'\n");
    EXPECT_THAT(repeated(grader({"generate", "p"}).err),
                HasSubstr("ValueError: invalid literal for int() with base 10: 'ten $x'"));
    plan("      - huge: pair.py 9000000000 0\n");
    EXPECT_THAT(repeated(grader({"generate", "p"}).err), HasSubstr("too large"));
    plan("      - fatal: pair.py 13 0\n");
    files.write("p/submissions/accepted/sum.c", c_sum("if (a == 13) return 7;"));
    EXPECT_THAT(repeated(grader({"generate", "p"}).err), HasSubstr("exited with status 7"));
}

TEST_F(Generate, ExplainsEachStepAndACommentInTheSolverRerunsNoGenerator) {
    use_empty_cache();
    const auto explained = [&] { return grader({"generate", "p", "--explain"}).out; };
    EXPECT_THAT(explained(),
                AllOf(::testing::ContainsRegex(
                          "1-small.in: made by \"generators/pair.py 1 [0-9]+\", because it is new"),
                      HasSubstr("1-small.in: validated by \"input_validators/small.py\"")));
    EXPECT_THAT(explained(), StartsWith("nothing ran"));

    files.write("p/submissions/accepted/sum.c", files.read("submissions/sum.c") + "// a comment\n");
    fs::remove_all(files.path("cache"));
    const Finished commented = grader({"generate", "p", "--explain", "-v"});
    EXPECT_THAT(
        commented.out,
        HasSubstr(
            "1-small.ans: made by \"submissions/accepted/sum.c\", because the program's source has changed"));
    EXPECT_THAT(commented.out + commented.err, Not(HasSubstr("pair.py")));

    plan("      - small: pair.py 4 4\n");
    EXPECT_THAT(explained(),
                AllOf(HasSubstr("because its arguments changed"), HasSubstr("because its input changed"),
                      HasSubstr("removed secret/2-large.in")));
    fs::remove(files.path("p/data/secret/1-small.in"));
    EXPECT_THAT(explained(), HasSubstr("(from the cache), because it is missing"));
}

TEST_F(Generate, CheckProvesTheDataAndWritesNothing) {
    EXPECT_THAT(grader({"generate", "p", "--check"}).err, HasSubstr("manifest.json: is missing"));
    grader({"generate", "p"});
    files.write("p/data/secret/2-large.ans", "5\n");
    const Finished edited = grader({"generate", "p", "--check"});
    EXPECT_THAT(edited, ExitsWith(1));
    EXPECT_THAT(edited.err, HasSubstr("2-large.ans: differs from what generate makes"));
    fs::remove_all(files.path("p/data"));
    EXPECT_EQ(grader({"generate", "p", "--check"}).out, "OK p: 2 tests; 4 files the same when made again\n");
    EXPECT_FALSE(fs::exists(files.path("p/data")));
}

TEST_F(Generate, CheckNamesAGeneratorThatGoesByTheClock) {
    files.write("p/generators/pair.py", "import time\nprint(1, int(time.time()) % 1000000)\n");
    grader({"generate", "p"});
    const Finished finished = grader({"generate", "p", "--check"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("p/generators/pair.py: is not deterministic"), Not(HasSubstr("sum.c"))));
}

TEST_F(Generate, AGeneratorMayWriteOtherFilesRetryAndUseItsNeighbours) {
    files.write("p/generators/helper.py", "SUM = 'seven'\n");
    files.write("p/generators/both.py",
                "import helper, sys\nif int(sys.argv[2]) % 3: sys.exit(1)\nfor ending, text in (('in', '3 "
                "4'), ('ans', helper.SUM), ('svg', '<svg/>')):\n    print(text, file=open(sys.argv[1] + '.' "
                "+ ending, 'w'), flush=True)\n");
    files.write("p/generators/named/main.py",
                "import pathlib, sys\nprint(len(pathlib.Path(sys.argv[0]).parts[-2]), 0)\n");
    plan(
        "      - both: {generate: 'both.py {name} {seed}', retries: 3}\n      - named: {generate: named, "
        "match: {in: '^5 0$', ans: '^6'}}\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), HasSubstr("expected \"seven\""));
    const Finished finished = grader({"generate", "p"});
    EXPECT_THAT(finished.err, AllOf(HasSubstr("generators.yaml:6: secret/2-named.ans does not match \"^6\""),
                                    Not(HasSubstr(".in does not"))));
    EXPECT_EQ(files.read("p/data/secret/1-both.svg"), "<svg/>\n");
    use_empty_cache();
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("0 files written, 5 unchanged, 0 removed"));

    files.write("p/generators/both.py", "print(3, 4)\n");
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("1 file written, 3 unchanged, 1 removed"));
    EXPECT_EQ(files.read("p/data/secret/1-both.ans"), "7\n");
}

TEST_F(Generate, ThePlanMayHoldTheValidatorsTestsAndSamplesThatAreOnlyShown) {
    plan(R"(      - small: pair.py 1 2
  sample: {data: {shown: {in.statement: '1 1', ans.statement: two}}}
  invalid_input: {data: {huge: pair.py 9000000000 0, fine: {in: 1 1}}}
  invalid_output: {data: {right: {in: 1 1, ans: '2', out: '2'}}}
)");
    EXPECT_THAT(grader({"verify", "p"}).out,
                AllOf(HasSubstr("fine.in: should be invalid"), HasSubstr("right.out: should be invalid"),
                      Not(HasSubstr("huge"))));
    EXPECT_THAT(grader({"generate", "p"}), ExitsWith(0));
    EXPECT_THAT(data(), ElementsAre("invalid_input/fine.in", "invalid_input/huge.in",
                                    "invalid_output/right.ans", "invalid_output/right.in",
                                    "invalid_output/right.out", "sample/shown.ans.statement",
                                    "sample/shown.in.statement", "secret/1-small.ans", "secret/1-small.in"));
}

TEST_F(Generate, ASolutionAnswersAFolderOfInputsUnderMatchingNames) {
    for (const auto& [input, answer] : {std::pair{"1.in", "1.ans"},
                                        {"input1.txt", "output1.txt"},
                                        {"Input/1.txt", "Output/1.txt"},
                                        {"test1.txt", "test1.ans"},
                                        {"01", "01.ans"},
                                        {"input/1.in", "output/1.ans"}}) {
        fs::remove_all(files.path("t"));
        files.write(std::string("t/") + input, "20 22\n");
        EXPECT_THAT(grader({"judge", "t", "submissions/sum.c"}).err, HasSubstr("--solution")) << input;
        ASSERT_THAT(grader({"generate", "t", "--solution", "submissions/sum.py"}), ExitsWith(0)) << input;
        EXPECT_EQ(files.read(std::string("t/") + answer), "42\n");
        EXPECT_THAT(grader({"generate", "t"}).out, HasSubstr("0 removed"));
        EXPECT_EQ(verdict_of_path("t", "submissions/sum.c"), "AC");
    }
    files.write("t/input/1.in", "1 1\n");
    EXPECT_THAT(grader({"judge", "t", "submissions/sum.c"}).err,
                HasSubstr("was made for an input that has changed"));
    files.write("t/input/2.in", "1 1\n");
    files.write("t/output/2.ans", "mine\n");
    EXPECT_THAT(grader({"generate", "t", "--solution", "submissions/sum.py"}), ExitsWith(2));
    EXPECT_EQ(files.read("t/output/2.ans"), "mine\n");
}

}  // namespace grader::testing
