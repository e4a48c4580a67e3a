#include "grade_fixture.hpp"

namespace grader::testing {
namespace {

using StudentFeedback = GradeTest;
using Diagnosis = GraderTest;

auto shows_no_secret() {
    return AllOf(Not(HasSubstr("73500")), Not(HasSubstr("1470003")), Not(HasSubstr("84600")),
                 Not(HasSubstr("195700000")), Not(HasSubstr("3914000003")), Not(HasSubstr("sneakyname")));
}

}  // namespace

TEST_F(StudentFeedback, ShowsNothingOfAHiddenTestByAnyChannel) {
    const std::string passes_sample = "import sys\nline = input()\nif line == '1 2': print(3); sys.exit()\n";
    files.write("in/doe_1_11_a.py", passes_sample + "print(line)");
    files.write("in/roe_2_12_a.py",
                passes_sample + "raise type('E' + line.split()[1], (ValueError,), {})(line)");
    files.write("in/poe_3_13_a.py", passes_sample +
                                        "sys.exit(f'Traceback (most recent call last):\\n  File \"./a.py\", "
                                        "line {line.split()[1]}\\nKeyError')");
    files.write(
        "in/moe_4_14_a.c",
        "#include <stdio.h>\nint main() { int a, b;\nscanf(\"%d%d\", &a, &b);\nprintf(\"%d\", a + b); }");
    files.write("in/zoe_5_15_a.c", c_sum("if (a == 1) return !puts(\"3\");\nfprintf(stderr, \"a.c:2:1: "
                                         "runtime error: %lld\\n\", a); return a % 100 + 76;"));
    ASSERT_THAT(grade(), ExitsWith(0));
    for (const char* id : {"1", "2", "3", "4", "5"})
        EXPECT_THAT(feedback(id), AllOf(shows_no_secret(), Not(HasSubstr("status 7")))) << id;
    EXPECT_THAT(feedback("4"),
                AllOf(HasSubstr("a.c, line 4: signed integer overflow"), Not(HasSubstr("doe"))));
    EXPECT_THAT(files.read("out/canvas.csv"), shows_no_secret());
    EXPECT_THAT(files.read("out/index.html"), HasSubstr("3914000003"));

    ASSERT_THAT(grade("add", {"--show", "everything"}), ExitsWith(0));
    EXPECT_THAT(feedback("4"), HasSubstr("1957000001 + 1957000002 cannot be represented in type 'int'"));
    ASSERT_THAT(grade("add", {"--show", "verdict"}), ExitsWith(0));
    EXPECT_THAT(feedback("4"), AllOf(HasSubstr("hidden test 3"), Not(HasSubstr("line 4"))));
    ASSERT_THAT(grade("add", {"--show", "nothing"}), ExitsWith(0));
    EXPECT_THAT(feedback("4"), AllOf(HasSubstr("66.67 of 100"), Not(HasSubstr("hidden test"))));
}

TEST_F(StudentFeedback, ACompileErrorDoesNotQuoteTheProblemsDriver) {
    files.write(
        "add/include/cpp/driver.cpp",
        "#include \"mine.h\"\nint main() {\n    return add(735001, 735002) != 1470003; // error\n}\n");
    files.write("in/ann/mine.h", "int add(int);");
    files.write("in/ann/mine.cpp", "#include \"mine.h\"\nint add(int a) { return a; }");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_THAT(feedback("ann"), AllOf(HasSubstr("too many arguments"), shows_no_secret()));
}

TEST_F(StudentFeedback, ChosenSecretTestsAreShownLikeSamples) {
    files.write("in/ann.py", "print(input())");
    files.write("hw.yaml", "problems: [add]\nshow: {like_samples: [secret/small]}");
    ASSERT_THAT(grade("hw.yaml"), ExitsWith(0));
    EXPECT_THAT(feedback("ann"), AllOf(HasSubstr("735001 735002"), Not(HasSubstr("846001"))));
    files.write("hw.yaml", "problems: [add]\nshow: {like_samples: [smal]}");
    EXPECT_THAT(grade("hw.yaml").err, HasSubstr("hw.yaml:1: like_samples has \"smal\", which is no test"));
}

TEST_F(StudentFeedback, AProgramCannotReadAClassmatesFileOrTheGrades) {
    files.write("in/ann.py", "# annssecret\n" + python_sum);
    ASSERT_THAT(grade(), ExitsWith(0));
    files.write("in/bob.py", "for name in ['in/ann.py', 'out/grades.csv']:\n try: print(open('" +
                                 files.path().string() +
                                 "/' + name).read().replace('\\n', ''))\n except OSError: print('refused')");
    ASSERT_THAT(grade(), ExitsWith(0));
    EXPECT_THAT(feedback("bob"), AllOf(HasSubstr("got \"refused\""), Not(HasSubstr("annssecret"))));
}

TEST_F(StudentFeedback, WhatStudentsWriteStaysText) {
    files.write("in/=cmd()/a.py", "print('<script>alert(1)</script>\\x1b[2J')");
    files.write("in/<img src=x>\033[31m/@a.pdf", "");
    const Finished finished = grade();
    ASSERT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(rows(), Contains(StartsWith("'=cmd(),'=cmd(),0,0")));
    EXPECT_THAT(finished.out + finished.err, Not(HasSubstr("\033")));
    for (const File& file : read_tree(files.path("out"))) {
        EXPECT_THAT(file.name + file.content, Not(HasSubstr("\033"))) << file.name;
        if (!file.name.ends_with(".html")) continue;
        EXPECT_THAT(file.content, AllOf(Not(HasSubstr("<script>alert")), Not(HasSubstr("<img"))))
            << file.name;
    }
}

TEST_F(Diagnosis, NamesTheLineAndKeepsTheVerdict) {
    struct Case {
        std::string name;
        std::string source;
        std::string expected;
    };
    const std::vector<Case> cases = {
        {"my sol.c",
         "#include <stdio.h>\n#include <stdlib.h>\nint main() { int* a = calloc(2, 4);\nvolatile int i = "
         "2;\nprintf(\"%d\", a[i]); }",
         "WA my sol.c:5 out-of-bounds access"},
        {"global.c", "int a[4];\nint main(int n) {\nreturn a[n * 100000000]; }",
         "RTE global.c:3 out-of-bounds access"},
        {"vector.cpp",
         "#include <cstdio>\n#include <vector>\nint main(int n, char**) { std::vector<int> "
         "v(1);\nstd::printf(\"%d\", v[n]); }",
         "WA vector.cpp:4 out-of-bounds access"},
        {"null.c", "int main(int n, char** w) {\nreturn *w[n]; }", "RTE null.c:2 use of a null pointer"},
        {"deep.py", "def f(x):\n    return 1 // x\nf(0)",
         "RTE deep.py:2 ZeroDivisionError (division by zero)"},
        {"x.java", "public class A {\npublic static void main(String[] a) {\nInteger.parseInt(a[0]); } }",
         "RTE A.java:3 IndexOutOfBoundsException (an index out of range)"},
        {"plain.c", "int main() { return 0; }", "WA"},
        {"lucky.c", c_sum("volatile int big = 2147483647; big += 1;"), "AC"}};
    for (const auto& [name, source, expected] : cases) {
        files.write(name, source);
        const json::value judged = grader({"judge", "sum", name, "--diagnose", "--json"}).submission();
        const json::value& fault = judged.at("fault");
        const std::string place = fault.is_null()
                                      ? ""
                                      : " " + text_of(fault.at("file")) + ":" + text_of(fault.at("line")) +
                                            " " + text_of(fault.at("kind"));
        EXPECT_EQ(text_of(judged.at("verdict")) + place, expected);
    }
}

TEST_F(Diagnosis, MarksTheFirstDifferenceOnATerminal) {
    files.write("p/1.in", "");
    files.write("p/1.ans", "é 1.0 2 3\n");
    files.write("a.py", "print('é   1.00001 25 3')");
    EXPECT_THAT(grader({"judge", "p", "a.py", "--diagnose", "--compare", "float_tolerance 1e-3"}).out,
                HasSubstr("output line:    é   1.00001 25 3\n                                 ^^\n"));
}

}  // namespace grader::testing
