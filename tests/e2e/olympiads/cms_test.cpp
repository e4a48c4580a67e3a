// These tests judge batch and output-only tasks of CMS and task-maker.
#include "olympiad_fixture.hpp"

namespace grader::testing {

/// The task is to double a number. Its subtasks have the inputs 1; 2 and 3; and those with 50.
class Cms : public Olympiad {
protected:
    Cms() {
        lay_out(
            {{"task.yaml",
              "name: twice\ntitle: Twice\ntime_limit: 2\nmemory_limit: 256\ninfile: ''\noutfile: ''\n"},
             {"gen/GEN",
              "# N\n#ST: 0\n#STNAME: samples\n#COPY: statement/input0.txt\n#ST: 40\n#STNAME: small\n2\n3 # "
              "odd\n"
              "# ST: 60\n#STNAME: large\n#STDEP: small\n50\n"},
             {"gen/generator.py", "import sys\nprint(sys.argv[1])\n"},
             {"gen/limits.py", "MOST = [1, 3, 50]\n"},
             {"gen/validator.py",
              "import sys\nfrom limits import *\nassert int(open(sys.argv[1]).read()) <= "
              "MOST[int(sys.argv[2]) - 1]\n"},
             {"statement/input0.txt", "1\n"},
             {"statement/english.md", "Double $n$.\n"},
             {"sol/solution.py", doubling_below(100)},
             {"sol/small.py", "# @check-accepted: s*\n# @check-wrong-answer: large\n" + doubling_below(10)}});
    }

    void score_by(const std::string& type, const std::string& parameters) const {
        edit("task.yaml", "title:",
             "n_input: 4\nscore_type: " + type + "\nscore_type_parameters: " + parameters + "\ntitle:");
    }
};

TEST_F(Cms, VerifiesFromItsGeneratorsAndWritesNothing) {
    const Finished finished = grader({"verify", "p", "--strict"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, HasSubstr("2 of 2 submissions as labelled"));
    EXPECT_FALSE(fs::exists(files.path("p/input")));
    files.write("odd.py", "n = int(input())\nprint(2 * n if n != 3 else 0)\n");
    expect_here_and_exported(
        {{"p/sol/solution.py", "AC 100"}, {"p/sol/small.py", "WA 40"}, {"odd.py", "WA 0"}});
}

TEST_F(Cms, AWrongLabelOrAnInvalidInputFailsTheVerification) {
    edit("sol/small.py", "wrong-answer", "time-limit-exceeded");
    edit("gen/GEN", "3 # odd", "4");
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("should get TLE on some test of large"),
                                    HasSubstr("input/input2.txt: is not valid")));
}

TEST_F(Cms, ALabelIsSoughtPastTheFirstFailure) {
    files.write("p/sol/late.py", "# @check-runtime-error: large\nassert int(input()) < 50\n");
    EXPECT_THAT(grader({"verify", "p"}), ExitsWith(0));
}

TEST_F(Cms, ASharedTestIsRunOnce) {
    files.write("random.py", "import os\nprint(2 * int(input()) + os.urandom(1)[0] % 2)\n");
    const json::value submission =
        grader({"judge", "p", "random.py", "--json", "--all-tests", "--rerun"}).submission();
    EXPECT_THAT(each_test(submission, "name"),
                ElementsAre("samples/000", "small/001", "small/002", "large/001", "large/002", "large/003"));
    const Words times = each_test(submission, "wall_seconds");
    EXPECT_EQ(times[1], times[3]);
    EXPECT_EQ(times[2], times[4]);
}

TEST_F(Cms, LineBreaksAndCaseCountAndOtherWhiteSpaceDoesNot) {
    files.write("p/sol/solution.py", "print('a b\\nc')\n");
    fs::remove(files.path("p/sol/small.py"));
    files.write("spaces.py", "print('  a \\t b \\r\\nc\\n\\n ', end='')\n");
    files.write("one_line.py", "print('a b c')\n");
    files.write("gap.py", "print('a b\\n\\nc')\n");
    files.write("capital.py", "print('A b\\nc')\n");
    expect_here_and_exported(
        {{"spaces.py", "AC 100"}, {"one_line.py", "WA 0"}, {"gap.py", "WA 0"}, {"capital.py", "WA 0"}});
}

TEST_F(Cms, ACheckerGivesSharesAndTheWorstDecides) {
    lay_out({{"check/checker.py", halving_checker}, {"check/checker", "\177ELF built for another machine"}});
    files.write("p/sol/near.py",
                "# @check-partial-score: large\nn = int(input())\nprint(2 * n + (n == 50))\n");
    expect_here_and_exported({{"p/sol/near.py", "AC 70"}, {"p/sol/small.py", "WA 40"}});
    EXPECT_THAT(grader({"verify", "p"}), ExitsWith(0));
    for (const char* broken : {"print('half')", "print(1.5)", "print(1); exit(1)"}) {
        files.write("p/check/checker.py", broken);
        EXPECT_EQ(result_of("p/sol/near.py"), "JE") << broken;
    }
}

TEST_F(Cms, SumCountsEachTest) {
    score_by("Sum", "5");
    expect_here_and_exported({{"p/sol/solution.py", "AC 20"}});
    fs::remove(files.path("p/sol/small.py"));
    files.write("small.py", doubling_below(10));
    EXPECT_EQ(result_of("small.py"), "WA 15");
}

TEST_F(Cms, GroupMulMultipliesTheShares) {
    score_by("GroupMul", "[[20, 1], [80, 3]]");
    files.write("p/check/checker.py", halving_checker);
    files.write("near.py", "n = int(input())\nprint(2 * n + (n > 2))\n");
    EXPECT_EQ(result_of("near.py"), "AC 40");
    EXPECT_THAT(grader({"export", "p", "--format", "2025-09", "--output", "out.zip"}).err,
                HasSubstr("cannot express a group that multiplies"));
}

TEST_F(Cms, GroupThresholdTakesTheCheckersNumberAsAMeasure) {
    score_by("GroupThreshold", "[[30, '00[12]', 6], [70, '00[23]', 5]]");
    files.write("p/check/checker.py", "import sys\nprint(open(sys.argv[3]).read())\n");
    files.write("p/sol/solution.py", "print(5)\n");
    fs::remove(files.path("p/sol/small.py"));
    files.write("six.py", "print(6)\n");
    files.write("zero.py", "print(0)\n");
    expect_here_and_exported({{"p/sol/solution.py", "AC 100"}, {"six.py", "WA 30"}, {"zero.py", "WA 0"}});
}

TEST_F(Cms, FilesAreTheDefaultAndEvalIsDefined) {
    edit("task.yaml", "infile: ''\noutfile: ''\n", "");
    fs::remove_all(files.path("p/sol"));
    files.write("p/sol/soluzione.c", R"(#include <stdio.h>
int main(void) {
#ifdef EVAL
    freopen("input.txt", "r", stdin), freopen("output.txt", "w", stdout);
#endif
    int n;
    return scanf("%d", &n) != 1 || printf("%d\n", 2 * n) < 0;
})");
    files.write("files.py", "print(2 * int(open('input.txt').read()), file=open('output.txt', 'w'))\n");
    files.write("streams.py", "print(2)\n");
    EXPECT_EQ(result_of("p/sol/soluzione.c"), "AC 100");
    expect_here_and_exported({{"files.py", "AC 100"}, {"streams.py", "WA 0"}}, 1);
}

TEST_F(Cms, EachLanguageGetsItsGrader) {
    fs::remove_all(files.path("p/sol"));
    lay_out({{"sol/twice.h", "int twice(int n);\n"},
             {"sol/grader.c",
              "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); "
              "printf(\"%d\", twice(n)); }\n"},
             {"sol/solution.c", "#include \"twice.h\"\nint twice(int n) { return 2 * n; }\n"},
             {"sol/grader.py", "import twice\nprint(twice.twice(int(input())))\n"},
             {"sol/solution.py", "def twice(n): return 2 * n\nif __name__ == '__main__': print('mine')\n"},
             {"sol/grader.pas", "uses twice; var n: longint; begin readln(n); writeln(doubled(n)) end.\n"},
             {"sol/solution.pas",
              "unit twice; interface function doubled(n: longint): longint;\n"
              "implementation function doubled(n: longint): longint; begin doubled := 2 * n end; end.\n"},
             {"sol/grader.java",
              "public class grader { public static void main(String[] a) {\n"
              "System.out.println(twice.of(new java.util.Scanner(System.in).nextInt())); } }\n"},
             {"sol/solution.java",
              "public class twice { static int of(int n) { return 2 * n; } public static void main(String[] "
              "a) {} }\n"}});
    EXPECT_THAT(grader({"verify", "p"}).out, HasSubstr("OK p: 4 of 4"));
    files.write("whole.rb", "puts 2 * gets.to_i\n");
    expect_here_and_exported(
        {{"p/sol/solution.c", "AC 100"}, {"p/sol/solution.py", "AC 100"}, {"whole.rb", "CE 0"}});
}

TEST_F(Cms, AnOutputOnlyTaskTakesTheFilesThatCmsNames) {
    edit("task.yaml", "time_limit: 2", "output_only: true");
    files.zip("outputs.zip", {{"output_001.txt", "4"}, {"output2.txt", "6"}});
    expect_here_and_exported({{"outputs.zip", "WA 40"}});
    // Without a solution, the task's own outputs become the export's accepted submission.
    ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
    fs::remove_all(files.path("p/sol"));
    expect_here_and_exported({{"p/output", "AC 100"}});
}

TEST_F(Cms, GenerateWritesTheTasksOwnFoldersAndKeepsOtherToolsFiles) {
    files.write("p/input/input1.txt", "3\n");
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("7 files written"));
    EXPECT_EQ(files.read("p/input/input3.txt"), "50\n");
    EXPECT_EQ(files.read("p/output/output1.txt"), "6\n");
    edit("gen/GEN", "50", "49");
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("2 files written, 5 unchanged, 0 removed"));
    EXPECT_EQ(files.read("p/output/output3.txt"), "98\n");
}

TEST_F(Cms, VerifyAndGenerateFindThePackageAroundTheCurrentFolder) {
    const std::string command = built_program("grader");
    EXPECT_THAT(shell("cd p/sol && " + command + " generate && " + command + " verify").out,
                HasSubstr("OK p: 2 of 2"));
    const Finished outside = shell("cd home && " + command + " verify");
    EXPECT_THAT(outside, ExitsWith(2));
    EXPECT_THAT(outside.err, HasSubstr("is not within a problem's package"));
}

TEST_F(Cms, VerifysTablesFitTheTerminal) {
    files.write("p/sol/a_solution_with_a_name_that_is_far_too_long_for_a_narrow_terminal.py",
                doubling_below(3));
    edit("gen/GEN", "samples", "samples-that-the-statement-shows");
    environment["COLUMNS"] = "64";
    const std::string out = grader({"verify", "p"}).out;
    for (const std::string_view line : split_lines(out)) {
        if (line.starts_with("  ") && !line.starts_with("    ")) {
            EXPECT_LE(replace_all(line, "…", ".").size(), 64) << line;
        }
    }
    EXPECT_THAT(out, AllOf(HasSubstr("…"), HasSubstr("samples-that"), HasSubstr("AC 60")));
}

TEST_F(Cms, OlderTasksUsePython2AndCpp17) {
    if (!use_conda_tool("python")) GTEST_SKIP() << "Python 2 is not installed, since there is no micromamba";
    lay_out({{"gen/generator.py", "#!/usr/bin/env python\nimport sys\nprint int(sys.argv[1]) * 2 / 2\n"},
             {"sol/solution.cpp",
              "#include <cstdio>\nint concept;\nint main() { std::scanf(\"%d\", &concept); "
              "std::printf(\"%d\", 2 * concept); }\n"}});
    EXPECT_THAT(grader({"verify", "p"}).out, HasSubstr("OK p: 3 of 3"));
    EXPECT_EQ(verdict_of_path("sum", "p/sol/solution.cpp").substr(0, 2), "CE");
}

}  // namespace grader::testing
