// These tests judge interactive and multi-pass problems. Which side is blamed must not depend on luck, so
// each case runs many times.
#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

/// This interactor sends the two numbers, and wants their sum. On "?" it sends them again, as often as it is
/// asked.
constexpr const char* sum_interactor = R"(#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int main(int count, char** words) {
    long long a, b, sum;
    char reply[64];
    if (fscanf(fopen(words[1], "r"), "%lld %lld", &a, &b) != 2) return 1;
    if (count > 4 && strcmp(words[4], "late") == 0) usleep(5000);
    if (count > 4 && strcmp(words[4], "slow") == 0) while (clock() < 1600000) {}
    int width = 0;
    do {
        printf("%lld %*lld\n", a, width, b);
        width = 500;
        fflush(stdout);
        if (scanf("%60s", reply) != 1) return 43;
    } while (reply[0] == '?');
    return sscanf(reply, "%lld", &sum) == 1 && sum == a + b ? 42 : 43;
}
)";

}  // namespace

class Interactive : public GraderTest {
protected:
    Interactive() {
        files.write("p/problem.yaml",
                    "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1}\n");
        files.write("p/output_validator/sum.c", sum_interactor);
        files.write("p/data/secret/0.in", "0 1\n");
    }

    /// Returns the verdicts of the source on `runs` different tests.
    Words verdicts_of(const std::string& source, int runs, const Words& flags = {}) const {
        for (int test = 1; test < runs; ++test)
            files.write("p/data/secret/" + std::to_string(test) + ".in", std::to_string(test) + " 1\n");
        files.write("a.c", source);
        Words arguments = {"judge", "p", "a.c", "--json", "--all-tests", "--rerun"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return each_test(grader(arguments).submission(), "verdict");
    }
};

TEST_F(Interactive, AcceptsAndKeepsATranscript) {
    EXPECT_EQ(verdicts_of(c_sum(""), 200), Words(200, "AC"));
    for (const char* level : {"auto", "landlock"}) {
        const json::value submission =
            grader({"judge", "p", "submissions/sum.py", "--json", "--tests", "secret/0", "--sandbox", level})
                .submission();
        EXPECT_THAT(each_test(submission, "transcript"), ElementsAre("< 0 1\n> 1\n"));
    }
    files.write("a.c", c_sum("++a;"));
    EXPECT_THAT(grader({"judge", "p", "a.c"}).out, ::testing::ContainsRegex("interaction: +< 0 1\n +> 2\n"));
}

TEST_F(Interactive, ARejectedSubmissionThatThenCrashesOrLoopsIsWrong) {
    EXPECT_EQ(verdicts_of(c_sum("++a;", "while (getchar() != EOF) {} abort();"), 200), Words(200, "WA"));
    EXPECT_EQ(verdicts_of(c_sum("++a;", "for (;;) getchar();"), 200), Words(200, "WA"));
}

TEST_F(Interactive, ARejectedSubmissionThatGoesOnWritingIsWrong) {
    EXPECT_EQ(verdicts_of(c_sum("++a;", "for (;;) puts(\"more\");"), 200), Words(200, "WA"));
}

TEST_F(Interactive, ASubmissionThatExitsBeforeItIsSpokenToIsWrong) {
    EXPECT_EQ(verdicts_of("int main(void) {}", 200, {"--compare", "late"}), Words(200, "WA"));
}

TEST_F(Interactive, ASubmissionThatCrashesFirstIsARunTimeError) {
    EXPECT_EQ(verdicts_of(c_sum("abort();"), 200), Words(200, "RTE"));
}

// The following tests wait for the wall-clock limit, so they make many runs at once.
TEST_F(Interactive, ASubmissionThatFloodsAndNeverReadsIsRejected) {
    // The lines are long, so that the pipes hold few of them. A run that keeps the interactor busy is given
    // much more time.
    EXPECT_EQ(
        verdicts_of(c_sum(R"(for (;;) printf("%-60s\n", "?");)"), 50, {"--time-limit", "0.05", "-j", "25"}),
        Words(50, "TLE"));
}

TEST_F(Interactive, ASubmissionThatForgetsToFlushGetsAHint) {
    EXPECT_EQ(verdicts_of(c_sum("puts(\"?\"); while (getchar() != EOF) {}"), 50,
                          {"--time-limit", "0.05", "-j", "25"}),
              Words(50, "TLE"));
    EXPECT_THAT(verdict_of_path("p", "a.c", {"--time-limit", "0.05"}), HasSubstr("hint: flush"));
}

TEST_F(Interactive, ASlowInteractorCostsTheSubmissionNothing) {
    EXPECT_THAT(verdicts_of(c_sum(""), 1, {"--time-limit", "0.1", "--compare", "slow"}), ElementsAre("AC"));
}

TEST_F(Interactive, AnInteractorThatCrashesIsAJudgeError) {
    files.write("p/output_validator/sum.c", "#include <stdlib.h>\nint main(void) { abort(); }\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"),
                HasSubstr("JE secret/0: the interactor was killed by SIGABRT"));
}

TEST_F(Interactive, AnInteractorThatHangsIsAJudgeErrorWithItsMessage) {
    files.write("p/problem.yaml",
                "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.05, "
                "validation_time: 3}\n");
    files.write(
        "p/output_validator/sum.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(int count, char** words) { chdir(words[3]); "
        "FILE* f = fopen(\"judgemessage.txt\", \"w\"); "
        "fputs(\"stuck\", f); fclose(f); for (;;) {} }\n");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"),
                AllOf(StartsWith("JE secret/0: the interactor used more"), HasSubstr("stuck")));
}

TEST_F(Interactive, MultiPassRunsAgainOnWhatTheCheckerWrites) {
    files.write("p/problem.yaml",
                "problem_format_version: 2025-09\ntype: [multi-pass]\nlimits: {time_limit: 1, "
                "validation_passes: 3}\n");
    fs::remove_all(files.path("p/output_validator"));
    files.write("p/output_validator/double.py", R"(import sys
a, b = map(int, open(sys.argv[1]).read().split())
total = int(input())
print(total, end=" ", file=open(sys.argv[3] + "judgemessage.txt", "a"), flush=True)
if total != a + b:
    sys.exit(43)
if total < int(sys.argv[4]):
    print(total * 50000, 0, file=open(sys.argv[3] + "nextpass.in", "w"), flush=True)
sys.exit(42)
)");
    EXPECT_EQ(verdict_of_path("p", "submissions/sum.c", {"--compare", "100000"}), "AC");
    EXPECT_EQ(verdict_of_path("p", "submissions/overflow.c", {"--compare", "100000"}),
              "WA secret/0: pass 3: 1 50000 -1794967296");
    EXPECT_THAT(verdict_of_path("p", "submissions/sum.c", {"--compare", "9000000000"}),
                HasSubstr("more than the problem's 3 passes"));
}

}  // namespace grader::testing
