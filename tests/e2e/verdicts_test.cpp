// These tests check each verdict, with programs that earn it as they run.
#include "grader_fixture.hpp"

namespace grader::testing {

class Verdicts : public GraderTest {};

TEST_F(Verdicts, AcceptsEachLanguageAndAnExecutable) {
    const Finished finished = grader({"judge", "sum", "submissions/sum.c", "submissions/sum.cpp",
                                      "submissions/sum.py", "submissions/Sum.java", "--json"});
    EXPECT_THAT(finished, ExitsWith(0));
    const Words languages = {"c", "cpp", "python3", "java"};
    for (std::size_t i = 0; i < languages.size(); ++i) {
        EXPECT_EQ(text_of(finished.submission(i).at("language")), languages[i]);
        EXPECT_THAT(each_test(finished.submission(i), "verdict"), ElementsAre("AC", "AC", "AC"));
    }
    ASSERT_EQ(std::system(("gcc -w -o " + files.path("built").string() + " " +
                           files.path("submissions/sum.c").string())
                              .c_str()),
              0);
    EXPECT_EQ(verdict_of_path("sum", "built"), "AC");
    files.write("script", "#!/bin/sh\nread a b\necho $((a + b))\n", 0755);
    EXPECT_EQ(verdict_of_path("sum", "script"), "AC");
}

TEST_F(Verdicts, WrongAnswerShowsTheTestTheLineAndBothTokens) {
    const Finished finished = grader({"judge", "sum", "submissions/overflow.c"});
    EXPECT_THAT(finished, ExitsWith(1));
    EXPECT_THAT(finished.out,
                AllOf(HasSubstr("WA   10   line 1: expected \"4000000000\", got \"-294967296\"\n"),
                      HasSubstr("2000000000 2000000000\n"), HasSubstr("wrong answer, passed 2 of 3 tests")));
}

TEST_F(Verdicts, OneTokenTooManyIsWrong) {
    EXPECT_EQ(verdict_of("a.c", c_sum("", "puts(\"0\");")),
              "WA 1: line 2: expected the end of the output, got \"0\"");
}

TEST_F(Verdicts, AByteThatIsNotTextIsWrongAndTheReportStaysValid) {
    EXPECT_THAT(verdict_of("a.c", c_sum("putchar(0xFF);")),
                StartsWith("WA 1: line 1: expected \"3\", got \"\\xFF3\"\n"));
    EXPECT_THAT(grader({"judge", "sum", "a.c"}).out, Not(HasSubstr("\xFF")));
}

TEST_F(Verdicts, TheRightOutputAndThenAFailureIsARunTimeError) {
    EXPECT_EQ(verdict_of("a.c", c_sum("", "fputs(\"last words\\n\", stderr); return 7;")),
              "RTE 1: exited with status 7\nlast words");
    EXPECT_THAT(verdict_of("a.c", c_sum("", "abort();")), StartsWith("RTE 1: was killed by SIGABRT"));
    EXPECT_THAT(verdict_of("a.c", c_sum("", "*(volatile int*)0 = 1;")),
                StartsWith("RTE 1: was killed by SIGSEGV"));
}

TEST_F(Verdicts, ARunTimeErrorShowsTheEndOfStandardError) {
    EXPECT_THAT(grader({"judge", "sum", "submissions/divides.py"}).out,
                AllOf(HasSubstr("RTE  2   exited with status 1"), HasSubstr("line 3"),
                      HasSubstr("ZeroDivisionError")));
    EXPECT_THAT(
        verdict_of("a.c",
                   c_sum("for (int i = 1; i <= 50000; ++i) fprintf(stderr, \"note %d\\n\", i); return 1;")),
        AllOf(HasSubstr("note 50000"), Not(HasSubstr("note 1\n"))));
}

TEST_F(Verdicts, AnEndlessLoopExceedsTheTimeLimit) {
    EXPECT_EQ(verdict_of("a.c", c_sum("for (volatile unsigned i = 0;; ++i) {}"), {"--time-limit", "0.2"}),
              "TLE 1: used more than the time limit of 0.2 s");
}

TEST_F(Verdicts, SleepingExceedsTheTimeLimitAndIsCalledIdle) {
    EXPECT_THAT(verdict_of("a.c", c_sum("sleep(60);"), {"--time-limit", "0.1"}),
                AllOf(StartsWith("TLE"), HasSubstr("idle"), HasSubstr("wall clock")));
}

TEST_F(Verdicts, ATimeNearTheLimitIsMeasuredAgainAndSaidSo) {
    const auto spinning = [](const std::string& microseconds) {
        return c_sum("while (clock() < " + microseconds + ") {}");
    };
    EXPECT_EQ(verdict_of("under.c", spinning("470000"), {"--time-limit", "0.5", "--tests", "1"}), "AC");
    EXPECT_THAT(grader({"judge", "sum", "under.c", "--time-limit", "0.5", "--tests", "1"}).out,
                HasSubstr("measured again"));
    EXPECT_THAT(verdict_of("over.c", spinning("515000"), {"--time-limit", "0.5", "--tests", "1"}),
                AllOf(StartsWith("TLE"), HasSubstr("the best of 3 runs counts")));
}

TEST_F(Verdicts, PrintingWithoutEndExceedsTheOutputLimit) {
    const std::string exceeded = "OLE 1: wrote more than the output limit of 8 MiB";
    EXPECT_EQ(verdict_of("a.c", c_sum("for (;;) puts(\"again\");")), exceeded);
    EXPECT_EQ(verdict_of("a.py", "while True: print('again' * 100)\n"), exceeded);
    EXPECT_EQ(verdict_of("A.java",
                         "class A { public static void main(String[] a) { for (;;) "
                         "System.out.println(\"again\".repeat(1000)); } }"),
              exceeded);
}

TEST_F(Verdicts, AnAnswerLargerThanTheUsualOutputLimitCanBeGiven) {
    files.write("big/1.in", "0 0\n");
    files.write("big/1.ans", std::string(9 * MiB, 'x') + "0\n");
    files.write("a.c", c_sum("for (int i = 0; i < 9 << 20; ++i) putchar('x');"));
    EXPECT_EQ(verdict_of_path("big", "a.c"), "AC");
}

TEST_F(Verdicts, AFilledGlobalArrayExceedsTheMemoryLimit) {
    const std::string source =
        c_sum("for (int i = 0; i < 800000000; i += 4096) big[i] = 1;", "", "volatile char big[800000000];");
    for (const char* limits : {"auto", "watch"}) {
        EXPECT_EQ(verdict_of("a.c", source,
                             {"--memory-limit", "512", "--time-limit", "20", "--limits", limits, "-j", "1"}),
                  "MLE 1: used more than the memory limit of 512 MiB");
    }
}

TEST_F(Verdicts, ARefusedAllocationExceedsTheMemoryLimit) {
    const Words limits = {"--memory-limit", "64", "--time-limit", "20"};
    EXPECT_THAT(
        verdict_of("a.cpp",
                   "#include <vector>\nint main() { std::vector<char> v(1ULL << 50); return v[5]; }\n",
                   limits),
        StartsWith("MLE"));
    EXPECT_THAT(verdict_of("a.py", "x = [0] * 10**14\n", limits), StartsWith("MLE"));
    EXPECT_THAT(
        verdict_of("A.java",
                   "class A { public static void main(String[] a) { long[] x = new long[50000000]; } }",
                   limits),
        StartsWith("MLE"));
    EXPECT_THAT(verdict_of("b.py", "import sys\nprint('MemoryError', file=sys.stderr)\n1 / 0\n", limits),
                StartsWith("RTE"));
}

TEST_F(Verdicts, AThreadThatDiesIsNotABareWrongAnswer) {
    EXPECT_THAT(verdict_of("A.java",
                           "class A { public static void main(String[] a) { new Thread(() -> { long[] x = "
                           "new long[50000000]; }).start(); } }",
                           {"--memory-limit", "64"}),
                StartsWith("MLE"));
    files.write("a.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()\n");
    EXPECT_THAT(grader({"judge", "sum", "a.py"}).out,
                AllOf(HasSubstr("wrong answer"), HasSubstr("ZeroDivisionError")));
}

TEST_F(Verdicts, JavaMayUseMostOfTheLimitForOneArrayAmidGarbage) {
    EXPECT_EQ(verdict_of("A.java", R"(class A { static Object kept; public static void main(String[] a) {
        byte[] most = new byte[200 << 20];
        java.util.Arrays.fill(most, (byte) 1);
        for (int i = 0; i < 2000; ++i) kept = new byte[1 << 18];
        System.out.println(2 + most[5]); } })",
                         {"--memory-limit", "256", "--time-limit", "20", "--tests", "1"}),
              "AC");
}

TEST_F(Verdicts, TheStackReachesTheMemoryLimit) {
    const std::string dive =
        "int dive(int n) { volatile char frame[64]; frame[0] = 0; return n == 0 ? 0 : dive(n - 1) + "
        "frame[0]; }";
    const Words limits = {"--memory-limit", "256", "--time-limit", "20"};
    EXPECT_EQ(verdict_of("a.cpp", c_sum("a += dive(1000000);", "", dive), limits), "AC");
    EXPECT_THAT(verdict_of("a.cpp", c_sum("a += dive(-1);", "", dive), limits), StartsWith("MLE"));
}

TEST_F(Verdicts, AChildThatIsLeftRunningIsDeadWhenTheVerdictAppears) {
    const std::string marker = files.path("child");
    EXPECT_EQ(verdict_of("a.c", c_sum("", "if (vfork() == 0) execl(\"/bin/sleep\", \"" + marker +
                                              "\", \"60\", NULL);")),
              "AC");
    EXPECT_THAT(processes_with(marker), IsEmpty());
}

TEST_F(Verdicts, TheFirstFailingTestDecidesWhateverFinishesFirst) {
    files.write("a.c", c_sum("if (a == -5) { usleep(300000); a = 1; } if (a > 5) abort();"));
    for (const char* jobs : {"1", "2", "3"}) {
        const json::value submission =
            grader({"judge", "sum", "a.c", "--json", "--rerun", "-j", jobs}).submission();
        EXPECT_THAT(each_test(submission, "verdict"), ElementsAre("AC", "WA"));
    }
    const json::value all = grader({"judge", "sum", "a.c", "--json", "--all-tests"}).submission();
    EXPECT_THAT(each_test(all, "verdict"), ElementsAre("AC", "WA", "RTE"));
    EXPECT_EQ(all.at("verdict"), "WA");
}

}  // namespace grader::testing
