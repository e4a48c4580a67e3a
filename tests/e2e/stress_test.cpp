#include "authoring_fixture.hpp"
#include "base/text.hpp"

namespace grader::testing {

struct PlantedBug {
    const char* shape;
    int number;
    /// Counts the tokens of the smallest input that shows the bug.
    int smallest;
};

class PlantedBugs : public GraderTest, public ::testing::WithParamInterface<PlantedBug> {};

INSTANTIATE_TEST_SUITE_P(, PlantedBugs,
                         ::testing::Values(PlantedBug{"array", 1, 4}, PlantedBug{"array", 2, 3},
                                           PlantedBug{"array", 3, 2}, PlantedBug{"array", 4, 18},
                                           PlantedBug{"grid", 1, 6}, PlantedBug{"grid", 2, 5},
                                           PlantedBug{"grid", 3, 8}, PlantedBug{"graph", 1, 5},
                                           PlantedBug{"graph", 2, 11}, PlantedBug{"graph", 3, 11},
                                           PlantedBug{"datasets", 1, 7}, PlantedBug{"datasets", 2, 4},
                                           PlantedBug{"datasets", 3, 6}),
                         [](const auto& bug) { return bug.param.shape + std::to_string(bug.param.number); });

TEST_P(PlantedBugs, AreFoundInLargeInputsAndShrunkToTwiceTheSmallest) {
    const std::string package = std::string(GRADER_SOURCE_DIR "/testdata/planted/") + GetParam().shape;
    files.write("bug.c", "#define BUG " + std::to_string(GetParam().number) + "\n" +
                             read_file(package + "/submissions/accepted/solution.c"));
    const Finished finished = grader(
        {"stress", package, "bug.c", "--json", "-j", "1", "--seconds", "200", "--shrink-seconds", "200"});
    ASSERT_THAT(finished, ExitsWith(1));
    const json::value found = finished.json().at("counterexample");
    EXPECT_GE(found.at("tokens_found").as_int64(), 200);
    EXPECT_LE(found.at("tokens").as_int64(), 2 * GetParam().smallest) << found.at("input");
    EXPECT_GE(found.at("tokens").as_int64(), GetParam().smallest);
    EXPECT_NE(found.at("answer"), found.at("output"));
}

class Stress : public Authoring {
protected:
    Stress() {
        files.write("p/generators/pair.c",
                    "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** w) { srand(atoi(w[2])); "
                    "int a = rand() % atoi(w[1]); printf(\"%d %d\\n\", a, rand() % atoi(w[1])); }\n");
        files.write("p/input_validators/small.c",
                    "#include <stdio.h>\nint main(void) { int a, b; return scanf(\"%d %d\", &a, &b) == 2 && "
                    "a >= 0 && b >= 0 && a != 500 ? 42 : 43; }\n");
        fs::remove(files.path("p/input_validators/small.py"));
        plan("      # Two numbers below the first argument.\n      - random: pair.c 100000 {seed}\n");
        files.write("bug.c", c_sum("if (a >= 500 && b >= 3) ++a;"));
    }
};

TEST_F(Stress, PrintsAndWritesTheSmallestValidInput) {
    const Words before = files_beneath(files.path("p"));
    const Finished finished = grader({"stress", "p", "bug.c", "--output", "found.in"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out,
                ::testing::ContainsRegex(
                    "input: +501 3\n +expected: +504\n +output: +505\n +from: +generators/pair.c"));
    EXPECT_EQ(files.read("found.in"), "501 3\n");
    EXPECT_EQ(files_beneath(files.path("p")), before);
}

TEST_F(Stress, ARightSubmissionPassesAndLeavesNoCaseInTheCache) {
    use_empty_cache();
    const Finished finished = grader({"stress", "p", "submissions/sum.c", "--cases", "200"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, HasSubstr("agrees with the reference on 200 cases"));
    EXPECT_LT(grader({"cache", "--json"}).json().at("results").as_int64(), 20);
}

TEST_F(Stress, SmallSizesComeFirst) {
    files.write("bug.c", c_sum("++a;"));
    const json::value found = grader({"stress", "p", "bug.c", "--json", "-j", "1", "--shrink-seconds", "0"})
                                  .json()
                                  .at("counterexample");
    EXPECT_EQ(found.at("origin"), "generators/pair.c 4 1");
}

TEST_F(Stress, ShrinkingKeepsTheWayOfFailing) {
    files.write("bug.c", c_sum("if (a > 1000) abort(); if (a > 100) return 3;"));
    files.write("gen.py", "print(90000, 90000)\n");
    const json::value found =
        grader({"stress", "p", "bug.c", "--json", "--generator", "python3 gen.py {seed}"})
            .json()
            .at("counterexample");
    EXPECT_EQ(found.at("input"), "1001 0\n");
    EXPECT_THAT(text_of(found.at("message")), HasSubstr("SIGABRT"));
}

TEST_F(Stress, ThePackagesCheckerOrInteractorDecides) {
    files.write(
        "p/output_validator/check.py",
        "import sys\nsys.exit(42 if abs(int(input()) - int(open(sys.argv[2]).read())) <= 1 else 43)\n");
    EXPECT_THAT(grader({"stress", "p", "bug.c", "--cases", "30", "--generator", "pair.c 100000 {seed}"}),
                ExitsWith(0));

    files.write("p/problem.yaml", files.read("p/problem.yaml") + "type: interactive\n");
    files.write("p/output_validator/check.py",
                "import sys\na, b = map(int, open(sys.argv[1]).read().split())\nprint(a, b, "
                "flush=True)\nsys.exit(42 if int(input()) == a + b else 43)\n");
    files.write("bug.c", c_sum("a += a > 1;"));
    EXPECT_THAT(grader({"stress", "p", "bug.c"}).out,
                ::testing::ContainsRegex("input: +2 0\n +interaction: +< 2 0\n +> 3\n"));
}

TEST_F(Stress, SaveAddsAnEntryThatCatchesItAndKeepsTheRestOfThePlan) {
    for (const std::string& secret :
         {std::string("\r\n      # A grid.\r\n      - one:\r\n          in: |\r\n            1 1\r\n         "
                      "   #.\r\n  # Shown.\r\n  sample: {data: {a: {in: 1 1}}}\r\n"),
          std::string("\n    - one: {in: 1 1}"), std::string("\n      one: {in: 1 1}\n"),
          std::string(" {one: {in: 1 1}}\n")}) {
        fs::remove_all(files.path("p/generators/found"));
        const std::string before = "data:\n  secret:\n    data:" + secret;
        files.write("p/generators/generators.yaml", before);
        const Finished finished =
            grader({"stress", "p", "bug.c", "--save", "--generator", "pair.c 100000 {seed}"});
        EXPECT_THAT(finished.out, HasSubstr("saved as p/generators/found/stress-")) << finished.err;
        EXPECT_THAT(verdict_of_path("p", "bug.c"), ::testing::ContainsRegex("WA secret/(2-)?stress-"))
            << secret;
        const std::string after = files.read("p/generators/generators.yaml");
        const auto [old_rest, new_rest] = std::ranges::mismatch(before, after);
        EXPECT_TRUE(after.ends_with(std::string(old_rest, before.end()))) << after;
    }
}

TEST_F(Stress, SaveCopesWithCarriageReturnsForLineEnds) {
    const std::string plan_file = "p/generators/generators.yaml";
    files.write(plan_file, replace_all(files.read(plan_file), "\n", "\r"));
    EXPECT_THAT(grader({"stress", "p", "bug.c", "--save"}), ExitsWith(1));
    EXPECT_THAT(files.read(plan_file), HasSubstr("{seed}\n      - stress-"));
}

TEST_F(Stress, APlainFolderNeedsASolutionAndThenGetsTheTest) {
    const Words command = {"stress", "sum", "bug.c", "--generator", "p/generators/pair.c 100000 {seed}",
                           "--save"};
    EXPECT_THAT(grader(command).err, HasSubstr("give one with --solution"));
    Words solved = command;
    solved.insert(solved.end(), {"--solution", "submissions/sum.c"});
    EXPECT_THAT(grader(solved).err, HasSubstr("has no input validator"));
    EXPECT_THAT(each_test(grader({"judge", "sum", "bug.c", "--json", "--all-tests"}).submission(), "name"),
                Contains(StartsWith("stress-")));
}

TEST_F(Stress, WithNoGeneratorAFailingTestIsShrunk) {
    plan("      - large: {in: 70000 70000}\n");
    const Finished finished = grader({"stress", "p", "bug.c"});
    EXPECT_THAT(finished.out, AllOf(HasSubstr("501 3\n"), HasSubstr("secret/1-large")));
    EXPECT_THAT(finished.err, HasSubstr("only its own tests are tried"));
}

TEST_F(Stress, AnAnswerFromBeforeTheReferenceWasMendedDoesNotCount) {
    plan("      - large: {in: 70000 70000}\n");
    files.write("p/submissions/accepted/sum.c", files.read("bug.c"));
    grader({"generate", "p"});
    files.write("p/submissions/accepted/sum.c", c_sum(""));
    EXPECT_THAT(grader({"stress", "p", "submissions/sum.c"}).out,
                HasSubstr("agrees with the reference on 1 case"));
}

TEST_F(Stress, SaysWhatIsWrongWithTheGeneratorOrTheReference) {
    const auto errors_with = [&](const std::string& generator, int status) {
        const Finished finished = grader({"stress", "p", "submissions/sum.c", "--generator", generator});
        EXPECT_THAT(finished, ExitsWith(status));
        return finished.err;
    };
    EXPECT_THAT(errors_with("pair.c 5 5", 2), HasSubstr("has no {seed}"));
    EXPECT_THAT(errors_with("par.c 5 {seed}", 2), HasSubstr("did you mean \"pair.c\""));
    EXPECT_THAT(errors_with("pair.c 0 {seed}", 2),
                AllOf(HasSubstr("to repeat it: grader exec --problem p generators/pair.c -- 0 "),
                      HasSubstr("no case could be tried")));
    files.write("gen.py", "print(-1, 0)\n");
    EXPECT_THAT(errors_with("gen.py {seed}", 2), HasSubstr("makes an input that is not valid"));
    files.write("p/submissions/accepted/sum.c", c_sum("if (a == 1) return 9;"));
    EXPECT_THAT(errors_with("pair.c 3 {seed}", 1),
                HasSubstr("sum.c: fails on the input of \"generators/pair.c 3"));
}

TEST_F(Stress, AReferenceThatTheCheckerRejectsIsNoAgreement) {
    files.write("p/output_validator/check.py",
                "import sys\nsys.exit(42 if int(input()) == sum(map(int, open(sys.argv[1]).read().split())) "
                "else 43)\n");
    files.write("p/submissions/accepted/sum.c", c_sum("a += a > 1;"));
    files.write("bug.c", c_sum("a -= a > 1;"));
    const Finished other = grader({"stress", "p", "bug.c"});
    EXPECT_THAT(other, ExitsWith(1));
    EXPECT_THAT(other.err, HasSubstr("sum.c: gets WA on the input of \"generators/pair.c "));
    EXPECT_THAT(grader({"stress", "p", "p/submissions/accepted/sum.c"}).out,
                ::testing::ContainsRegex("input: +2 0\n"));
}

class Mutate : public Stress, public ::testing::WithParamInterface<std::pair<const char*, const char*>> {};

INSTANTIATE_TEST_SUITE_P(
    , Mutate,
    ::testing::Values(std::pair{"larger.c",
                                "#include <stdio.h>\nint main(void) {\n  unsigned a, b;\n  scanf(\"%u %u\", "
                                "&a, &b);\n  if (a < b) a = b;\n  printf(\"%u\\n\", a);\n}\n"},
                      std::pair{"larger.cpp",
                                "#include <cstdio>\nint main() {\n  unsigned a, b;\n  std::scanf(\"%u %u\", "
                                "&a, &b);\n  if (a < b) a = b;\n  std::printf(\"%u\\n\", a);\n}\n"},
                      std::pair{"Larger.java",
                                "public class Larger {\n  public static void main(String[] w) {\n    var in "
                                "= new java.util.Scanner(System.in);\n    var a = in.nextInt(); var b = "
                                "in.nextInt();\n    if (a < b) a = b;\n    System.out.println(a);\n  }\n}\n"},
                      std::pair{"larger.py",
                                "\n\na, b = map(int, input().split())\nif a < b:\n    a = b\nprint(a)\n"}),
    [](const auto& source) { return fs::path(source.param.first).extension().native().substr(1); });

TEST_P(Mutate, TellsAHoleFromNoDifferenceAndSaveClosesIt) {
    fs::remove(files.path("p/submissions/accepted/sum.c"));
    files.write(std::string("p/submissions/accepted/") + GetParam().first, GetParam().second);
    files.write("p/generators/generators.yaml", "data:\n  secret:\n    data:\n      - falling: {in: 7 3}\n");
    const Words command = {"mutate", "p", "--generator", "pair.c 4 {seed}", "--json", "--save"};
    const auto survivors_of = [](const Finished& finished) {
        Words survivors;
        const json::value report = finished.json();
        EXPECT_EQ(report.at("tried"), report.at("possible"));
        for (const json::value& one : report.at("survivors").as_array()) {
            const json::value& found = one.at("counterexample");
            if (found.is_null()) {
                EXPECT_THAT(text_of(one.at("after")), HasSubstr("a <= b"));
                EXPECT_THAT(one.at("column").as_int64(), ::testing::AnyOf(6, 9, 11));
            } else {
                survivors.push_back(text_of(one.at("kind")) + " in line " + text_of(one.at("line")) + " on " +
                                    text_of(found.at("input")));
            }
        }
        return survivors;
    };
    const Finished weak = grader(command);
    EXPECT_THAT(weak, ExitsWith(1));
    EXPECT_THAT(survivors_of(weak), ElementsAre("dropped statement in line 5 on 0 1\n"));
    const Finished strong = grader({"mutate", "p", "--json"});
    EXPECT_THAT(strong, ExitsWith(0));
    EXPECT_THAT(survivors_of(strong), IsEmpty());
}

TEST_F(Stress, ABruteForceNeedNotCopeWithTheTestsAndIsNotMutated) {
    files.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nuuid: 1\n");
    plan("      - large: {in: 70000 70000}\n");
    files.write("brute.c", c_sum("if (a > 1000) abort();"));
    const Words trusting = {"--solution", "brute.c", "--generator", "pair.c 4 {seed}", "--json"};
    const auto with = [&](Words command) {
        command.insert(command.end(), trusting.begin(), trusting.end());
        return grader(command);
    };
    EXPECT_THAT(with({"stress", "p", "submissions/sum.c", "--cases", "5"}), ExitsWith(0));
    EXPECT_THAT(text_of(with({"mutate", "p"}).json().at("solution")), HasSubstr("sum.c"));
}

TEST_F(Stress, MutateRefusesASolutionThatIsWrongOrInAnotherLanguage) {
    files.write("bug.c", c_sum("++a;"));
    EXPECT_THAT(grader({"mutate", "p", "bug.c"}).err,
                HasSubstr("gets WA on secret/1-random even without a fault"));
    const Finished hurried = grader({"mutate", "p", "--seconds", "0.001"});
    EXPECT_THAT(hurried, ExitsWith(2));
    EXPECT_THAT(hurried.err, HasSubstr("no fault could be tried"));
    files.write("sum.sh", "read a b\necho $((a + b))\n");
    EXPECT_THAT(grader({"mutate", "p", "sum.sh"}).err,
                HasSubstr("name a solution in C, C++, Java or Python"));
}

}  // namespace grader::testing
