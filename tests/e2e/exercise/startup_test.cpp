// These tests check that the whole command takes its shortcuts, and that GRADER_STARTUP=cold turns them off.
#include "exercise_fixture.hpp"
#include "runner/snapshot/snapshots.hpp"

namespace grader::testing {

class Startup : public ExerciseTest {
protected:
    void SetUp() override { environment["GRADER_STARTUP"] = "warm"; }

    /// Judges the hand-in `name`, which must pass, and returns the log.
    std::string log_of(const std::string& name) {
        const Finished finished = grader({"judge", "ex", name, "--verbose", "--rerun"});
        EXPECT_THAT(finished, ExitsWith(0));
        return finished.err;
    }

    static auto was_resumed(const std::string& last_word) {
        return ::testing::ContainsRegex(last_word + " in [0-9.]+ s, from a snapshot");
    }
};

TEST_F(Startup, ResumesPytestUnlessToldNotTo) {
    if (runner::snapshot_libraries().empty()) GTEST_SKIP() << "snapshots are written only for x86-64";
    set_exercise("framework: pytest\n");
    files.write("ex/solution/one.py", "one = 1\n");
    files.write("ex/tests/test_one.py", "from one import one\ndef test_one():\n    assert one == 1\n");
    EXPECT_THAT(log_of("ex/solution"), was_resumed("grader_harness.py"));
    environment["GRADER_STARTUP"] = "cold";
    EXPECT_THAT(log_of("ex/solution"), Not(HasSubstr("a snapshot")));
    environment["GRADER_STARTUP"] = "hot";
    EXPECT_THAT(grader({"judge", "ex", "ex/solution"}).err, HasSubstr("set it to auto, cold or warm"));
}

TEST_F(Startup, TimesATestNearItsLimitAfterAnOrdinaryStart) {
    if (runner::snapshot_libraries().empty()) GTEST_SKIP() << "snapshots are written only for x86-64";
    set_exercise("framework: pytest\ntime_limit: 0.6\n");
    files.write("ex/solution/one.py", "def one():\n    return 1\n");
    files.write("ex/tests/test_one.py", "from one import one\ndef test_one():\n    assert one() == 1\n");
    add_hand_in("slow", {{"one.py", R"(from time import process_time
def one():
    end = process_time() + 0.35
    while process_time() < end: pass
    return 1
)"}});
    EXPECT_THAT(log_of("in/slow"),
                AllOf(was_resumed("solution on [^\n]*"), Not(was_resumed("in/slow on [^\n]*"))));
}

TEST_F(Startup, ResumesJavacAndJUnitWithTheTestsResources) {
    if (runner::snapshot_libraries().empty()) GTEST_SKIP() << "snapshots are written only for x86-64";
    set_exercise("framework: junit\n");
    files.write("ex/solution/One.java", "class One { static int one() { return 1; } }\n");
    files.write("ex/tests/words.txt", "a");
    files.write("ex/tests/OneTest.java", R"(class OneTest {
    @org.junit.jupiter.api.Test void one() throws Exception {
        String drawn = "drew " + java.util.concurrent.ThreadLocalRandom.current().nextLong();
        org.junit.jupiter.api.Assertions.assertEquals(getClass().getResourceAsStream("/words.txt").available(), One.one(), drawn);
    }
})");
    EXPECT_THAT(log_of("ex/solution"), AllOf(was_resumed("OneTest.java"), was_resumed("grader.Harness")));

    for (const std::string student : {"2", "3"})
        add_hand_in(student, {{"One.java", "class One { static int one() { return " + student + "; } }\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    ASSERT_THAT(said("2"), HasSubstr("drew "));
    const auto drawn_by = [&](const std::string& student) {
        return said(student).substr(said(student).rfind("drew "), 20);
    };
    EXPECT_NE(drawn_by("2"), drawn_by("3"));

    add_hand_in("set",
                {{"One.java", "class One { static int one() { return java.util.Set.of(7).size(); } }\n"}});
    EXPECT_THAT(log_of("in/set"), Not(was_resumed("in/set on [^\n]*")));
}

TEST_F(Startup, CompilesTestsOnceForEachHeaderWithThePrecompiledFramework) {
    set_exercise("framework: gtest\n");
    files.write("ex/solution/one.h", "int one();\n");
    files.write("ex/solution/one.cpp", "int one() { return 1; }\n");
    files.write("ex/tests/one_test.cpp",
                "#include <gtest/gtest.h>\n#include \"one.h\"\nTEST(One, Is) { EXPECT_EQ(one(), 1); }\n");
    const std::string first = log_of("ex/solution");
    EXPECT_THAT(first, HasSubstr("-include .precompiled.h"));
    EXPECT_THAT(first, Not(HasSubstr("main_of_tests_0 -fno-diagnostics-show-caret")));
    add_hand_in("same", {{"one.h", "int one();\n"}, {"one.cpp", "int one() { return 3 - 2; }\n"}});
    EXPECT_THAT(log_of("in/same"), Not(HasSubstr("one_test.cpp")));
    add_hand_in("inline", {{"one.h", "inline int one() { return 2; }\n"}, {"one.cpp", "\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_EQ(verdicts("inline"), "WA");
}

}  // namespace grader::testing
