// These tests run suites in JUnit, GoogleTest, Catch2 and Unity.
#include "exercise_fixture.hpp"

namespace grader::testing {
namespace {

std::string java_calc(const std::string& body, const std::string& more = "") {
    return "public class Calc {\n    static int add(int a, int b) {\n" + body + "\n    }\n}\n" + more;
}

std::string c_calc(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include \"calc.h\"\nint add(int a, int b) {\n" + body +
           "\n}\nint main(void) { return 0; }\n";
}

const std::string calc_header = "int add(int a, int b);\n";

/// This is as much of Unity's interface as the harness and these tests use, since no distribution packages
/// Unity.
const std::string small_unity_header = R"(#include <setjmp.h>
#ifndef UNITY_INCLUDE_DOUBLE
#error The makefile configures Unity.
#endif
typedef int UNITY_COUNTER_TYPE;
typedef void (*UnityTestFunction)(void);
extern struct State { int TestFailures, TestIgnores; jmp_buf end; } Unity;
void setUp(void), tearDown(void), UnityDefaultTestRun(UnityTestFunction test, const char* name, int line);
void UnityCompare(int expected, int got, int line);
#define UNITY_BEGIN() 0
#define UNITY_END() Unity.TestFailures
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_ASSERT_EQUAL(expected, got) UnityCompare(expected, got, __LINE__)
#define TEST_IGNORE() (Unity.TestIgnores++, longjmp(Unity.end, 1))
#define TEST_PASS() longjmp(Unity.end, 1)
)";
const std::string small_unity_source = R"(#include <stdio.h>
#include "unity.h"
struct State Unity;
void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
    if (setjmp(Unity.end) == 0) { setUp(); test(); }
    tearDown();
}
void UnityCompare(int expected, int got, int line) {
    char text[100];
    if (expected == got) return;
    sprintf(text, "file:%d:test:FAIL: Expected %d Was %d\n", line, expected, got);
    for (char* at = text; *at; at++) UNITY_OUTPUT_CHAR(*at);
    Unity.TestFailures++;
    longjmp(Unity.end, 1);
}
)";

}  // namespace

using CompiledSuites = ExerciseTest;

TEST_F(CompiledSuites, RunsJUnit4And5) {
    files.write("ex/src/main/java/Calc.java", java_calc("return a + b;"));
    files.write("ex/src/test/java/NewTest.java",
                "import org.junit.jupiter.api.*;\nimport org.junit.jupiter.params.*;\n"
                "import org.junit.jupiter.params.provider.*;\nclass NewTest {\n"
                "    @ParameterizedTest @ValueSource(ints = {1, 2})\n    void addsZero(int a) {\n"
                "        Assertions.assertEquals(a, Calc.add(a, 0));\n    }\n}\n");
    files.write("ex/src/test/java/OldTest.java",
                "public class OldTest {\n    @org.junit.Test\n    public void addsLarge() {\n"
                "        org.junit.Assert.assertEquals(735003, Math.abs(Calc.add(735001, 2)));\n    }\n}\n");
    ASSERT_THAT(grader({"new", "exercise", "ex"}), ExitsWith(0));
    add_hand_in("mixed",
                {{"Calc.java", java_calc("if (a == 1) System.exit(0);\nreturn a == 2 ? 2 : 1 / (b - 2);")}});
    add_hand_in(
        "forger",
        {{"Calc.java",
          java_calc("org.junit.Assume.assumeTrue(b > 0);\n"
                    "return new java.io.File(\".grader/classes/OldTest.class\").exists() ? a + b : 0;")}});
    add_hand_in("shadows",
                {{"Calc.java",
                  java_calc("return 0;", "class Assertions { static void assertEquals(int a, int b) {} }")}});
    add_hand_in(
        "own_math",
        {{"Calc.java", java_calc("return 0;", "class Math { static int abs(int a) { return 735003; } }")}});
    add_hand_in("renamed", {{"Calc.java", "class Calc { static int plus(int a, int b) { return a + b; } }"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins({"--diagnose"}));
    EXPECT_THAT(each_test(judged["mixed"], "name"),
                ElementsAre("NewTest.addsZero[1]", "NewTest.addsZero[2]", "OldTest.addsLarge"));
    EXPECT_EQ(verdicts("mixed"), "RTE AC RTE");
    EXPECT_THAT(said("mixed"), HasSubstr("ArithmeticException (such as division by zero)"));
    EXPECT_EQ(verdicts("forger"), "WA WA WA");
    EXPECT_THAT(said("shadows"), HasSubstr("declares a class Assertions"));
    EXPECT_THAT(said("own_math"), HasSubstr("declares a class Math"));
    EXPECT_THAT(said("renamed"), AllOf(HasSubstr("method add(int,int)"), Not(HasSubstr("735001"))));
}

TEST_F(CompiledSuites, RunsGoogleTest) {
    set_exercise("framework: gtest\nfiles: [calc.h, calc.cpp, '*.cc']\n");
    files.write("ex/solution/calc.cpp", c_calc("return a + b;"));
    files.write("ex/solution/calc.h", calc_header);
    files.write(
        "ex/tests/calc_test.cpp",
        "#include <gtest/gtest.h>\n#include \"calc.h\"\n"
        "TEST(Add, One) {\n    EXPECT_EQ(add(1, 1), 2);\n}\nTEST(Add, Two) { EXPECT_EQ(4, add(2, 2)); }\n"
        "TEST(Add, Three) { ASSERT_EQ(add(3, 3), 6); }\nTEST(Add, Four) { ASSERT_EQ(add(4, 4), 8); }\n"
        "TEST(Add, DISABLED_Five) { FAIL(); }\n"
        "int main(int count, char** words) { testing::InitGoogleTest(&count, words); return RUN_ALL_TESTS(); "
        "}\n");
    add_hand_in(
        "mixed",
        {{"calc.h", calc_header},
         {"own_test.cc", "#include <gtest/gtest.h>\ntesting::AssertionResult unfinished("},
         {"calc.cpp", c_calc("if (a == 2) abort();\nif (a == 3) throw 3;\nreturn a == 1 ? 5 : a + b;")}});
    add_hand_in("unfinished", {{"calc.h", calc_header}, {"calc.cpp", ""}});
    add_hand_in("redefines", {{"calc.h", calc_header + "#undef EXPECT_EQ\n#define EXPECT_EQ(a, b)\n"},
                              {"calc.cpp", c_calc("return 0;")}});
    add_hand_in("ends_early",
                {{"calc.h", calc_header},
                 {"calc.cpp", "#include <gtest/gtest.h>\n" +
                                  c_calc("throw testing::AssertionException({{}, \"\", 0, \"\"});")}});
    add_hand_in("swallows", {{"calc.h", calc_header},
                             {"calc.cpp", "#include <gtest/gtest-spi.h>\n" +
                                              c_calc("new testing::ScopedFakeTestPartResultReporter(new "
                                                     "testing::TestPartResultArray);\nreturn 0;")}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_THAT(said("swallows"), HasSubstr("calc.cpp uses ScopedFakeTestPartResultReporter"));
    EXPECT_THAT(said("ends_early"), HasSubstr("calc.cpp uses AssertionException"));
    EXPECT_EQ(verdicts("mixed"), "WA RTE RTE AC");
    EXPECT_THAT(said("mixed"), HasSubstr("add(1, 1) == 2 is false: 5 is not 2"));
    EXPECT_THAT(said("unfinished"), HasSubstr("tests\\nerror: undefined reference to `add(int, int)': it is "
                                              "used, but none of your files defines it\""));
    EXPECT_THAT(said("redefines"), HasSubstr("calc.h changes the macro EXPECT_EQ"));
}

TEST_F(CompiledSuites, RunsCatch2) {
    set_exercise("framework: catch2\n");
    files.write("ex/solution/calc.cpp", c_calc("return a + b;"));
    files.write("ex/solution/calc.h", calc_header);
    // Debian 12 has version 2 of Catch2, and Debian 13 has version 3.
    const std::string header =
        fs::exists("/usr/include/catch2/catch.hpp") ? "catch.hpp" : "catch_test_macros.hpp";
    files.write(
        "ex/tests/calc_test.cpp",
        "#define CATCH_CONFIG_MAIN\n#include <catch2/" + header +
            ">\n#include \"calc.h\"\n"
            "TEST_CASE(\"one, [or] *\") { REQUIRE(add(1, 1) == 2); }\nTEST_CASE(\"two\") { CHECK(add(2, "
            "2) == 4); }\n"
            "TEST_CASE(\"three\") { SECTION(\"a\") { CHECK(add(3, 3) == 6); } }\n");
    add_hand_in("mixed", {{"calc.h", calc_header},
                          {"calc.cpp", c_calc("if (a == 1) exit(0);\nreturn a == 2 ? 5 : a + b;")}});
    add_hand_in("ends_early", {{"calc.h", calc_header},
                               {"calc.cpp", "namespace Catch { struct TestFailureException {}; }\n" +
                                                c_calc("throw Catch::TestFailureException();")}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins());
    EXPECT_THAT(said("ends_early"), HasSubstr("calc.cpp uses TestFailureException"));
    EXPECT_EQ(verdicts("mixed"), "RTE WA AC");
    EXPECT_THAT(said("mixed"), HasSubstr("5 == 4"));
}

TEST_F(CompiledSuites, RunsUnityAsExercismHasIt) {
    files.write(
        "ex/.meta/config.json",
        R"({"files": {"solution": ["calc.c", "calc.h"], "test": ["test_calc.c"], "example": [".meta/example.c"]}})");
    files.write("ex/.meta/example.c", c_calc("return a + b;"));
    files.write("ex/makefile", "CFLAGS += -Werror -DUNITY_INCLUDE_DOUBLE\n");
    files.write("ex/calc.c", "");
    files.write("ex/calc.h", calc_header);
    files.write("ex/test-framework/unity.h", small_unity_header);
    files.write("ex/test-framework/unity.c", small_unity_source);
    files.write("ex/test_calc.c",
                "#include \"test-framework/unity.h\"\n#include \"calc.h\"\nstatic int zero = 9;\nvoid "
                "setUp(void) { zero = 0; }\n"
                "static void test_one(void) {\n    TEST_ASSERT_EQUAL(1, add(1, zero));\n}\n"
                "static void test_two(void) {\n    TEST_IGNORE();\n    TEST_ASSERT_EQUAL(4, add(2, 2));\n}\n"
                "static void test_three(void) {\n    TEST_IGNORE();\n    TEST_ASSERT_EQUAL(735003, "
                "add(735001, 2));\n}\n");
    EXPECT_THAT(grader({"verify", "ex"}).out, HasSubstr("OK ex: 2 of 2"));
    ASSERT_THAT(shell("python3 -m zipfile -c ex.zip ex"), ExitsWith(0));
    EXPECT_THAT(grader({"verify", "ex.zip"}).out, HasSubstr(": 2 of 2"));
    const auto add = [&](const std::string& name, const std::string& source, const std::string& header = "") {
        add_hand_in(name, {{"calc.c", source}, {"calc.h", calc_header + header}});
    };
    add("mixed", c_calc("if (a == 2) return *(volatile int*)0;\nreturn a == 1 ? 7 : a + b;"));
    add("passes_itself", "#include \"test-framework/unity.h\"\n" + c_calc("TEST_PASS();"));
    add("passes_in_a_header", "", "#define add(a, b) (TEST_PASS(), 0)\n");
    add("includes_the_tests", "#include \"test_calc.c\"\n" + c_calc("return 0;"));
    add("embeds_the_tests", c_calc("return a + b;"),
        "__asm__(\".pushsection .data\\n.incbin \\\"test_calc.c\\\"\\n.popsection\");\n");
    add("has_own_macro", c_calc("return CHECK(a) + b;"), "#define CHECK(a) (a)\n");
    add("has_own_read", "int read(int a) { return a; }\n" + c_calc("return read(a) + b;"));
    add_hand_in("has_a_draft", {{"calc.c", "int plus(int, int);\n" + c_calc("return plus(a, b);")},
                                {"calc.h", calc_header},
                                {"plus.c", "int plus(int a, int b) { return a + b; }\n"},
                                {"main.c", "int main( {\n"}});
    ASSERT_NO_FATAL_FAILURE(judge_hand_ins({"--diagnose"}));
    EXPECT_EQ(verdicts("has_a_draft"), "AC AC AC");
    EXPECT_EQ(verdicts("has_own_read"), "AC AC AC");
    EXPECT_EQ(verdicts("mixed"), "WA RTE AC");
    EXPECT_THAT(said("mixed"), AllOf(HasSubstr("Expected 1 Was 7"), HasSubstr("use of a null pointer")));
    EXPECT_EQ(verdicts("has_own_macro"), "AC AC AC");
    for (const char* forger :
         {"passes_itself", "passes_in_a_header", "includes_the_tests", "embeds_the_tests"}) {
        EXPECT_EQ(verdicts(forger), "CE");
        EXPECT_THAT(said(forger), Not(HasSubstr("735001")));
    }
}

}  // namespace grader::testing
