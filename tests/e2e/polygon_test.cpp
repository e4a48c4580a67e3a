// These tests judge Polygon packages, whose programs use testlib's protocol.
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

/// This is a standard package: it has no answers, and its third test is left to its generator.
constexpr const char* sum_package = R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="a" points="0"/>
        <test method="manual" group="b" points="0"/>
        <test method="generated" cmd="twice 2000000000" group="b" points="0"/>
      </tests>
      <groups/>
    </testset>
  </judging>
  <files>
    <resources><file path="files/shared.h"/></resources>
    <executables><executable><source path="files/twice.c"/><binary path="files/twice.exe"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/validate.py"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/sum.c"/></solution>
      <solution tag="wrong-answer"><source path="solutions/overflow.c"/></solution>
    </solutions>
  </assets>
</problem>
)";

}  // namespace

class Polygon : public GraderTest {
protected:
    Polygon() {
        files.write("p/problem.xml", sum_package);
        files.write("p/tests/01", "1 2\r\n");
        files.write("p/tests/02", "5 5\r\n");
        files.write("p/files/shared.h", "#include <stdio.h>\n");
        files.write(
            "p/files/twice.c",
            "#include \"shared.h\"\nint main(int n, char** w) { printf(\"%s %s\\n\", w[1], w[1]); }\n");
        files.write("p/files/validate.py",
                    "import re, sys\nsys.exit(0 if re.fullmatch(rb'\\d+ \\d+\\n', sys.stdin.buffer.read()) "
                    "else 3)\n");
        checker("sys.exit(0 if output == answer else 1)");
        for (const char* name : {"sum.c", "overflow.c"})
            files.write(std::string("p/solutions/") + name, files.read(std::string("submissions/") + name));
    }

    void checker(const std::string& decision) const {
        files.write("p/files/check.py",
                    "import sys\noutput, answer = (open(name).read().split() for name in sys.argv[2:])\n" +
                        decision + "\n");
    }

    void edit(std::string_view from, std::string_view to) const {
        files.write("p/problem.xml", replace_all(files.read("p/problem.xml"), from, to));
    }

    json::value score_of(const std::string& path) const {
        return grader({"judge", "p", path, "--json"}).submission().at("score");
    }
};

TEST_F(Polygon, AStandardPackageIsCompletedAndVerified) {
    const Finished finished = grader({"verify", "p", "--strict"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("3 tests, 1.5 s, 256 MiB"),
                                    ::testing::ContainsRegex("overflow.c +WA .*tests/03"),
                                    HasSubstr("2 of 2 submissions as labelled")));
}

TEST_F(Polygon, TheCheckersStatusesAreTestlibs) {
    for (const auto& [status, verdict] :
         {std::pair{"2", "WA"}, {"4", "WA"}, {"8", "WA"}, {"3", "JE"}, {"42", "JE"}}) {
        checker(std::string("sys.exit(") + status + ")");
        EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), StartsWith(verdict)) << status;
    }
}

TEST_F(Polygon, GroupsPointsAndPartialScores) {
    edit("points=\"0\"", "points=\"10\"");
    edit("<groups/>", R"(<groups><group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group></groups>)");
    EXPECT_EQ(score_of("submissions/sum.c"), 30.0);
    EXPECT_EQ(score_of("submissions/overflow.c"), 10.0);
    files.write("a.c", c_sum("a += a == 1;"));
    EXPECT_EQ(score_of("a.c"), 0.0);
    checker("print('points 2.5 fair', file=sys.stderr); sys.exit(7)");
    EXPECT_EQ(score_of("submissions/sum.c"), 7.5);
    checker("print('partially correct (3) poor', file=sys.stderr); sys.exit(3)");
    EXPECT_EQ(score_of("submissions/sum.c"), 0.9);
    checker("print('points 50', file=sys.stderr); sys.exit(7)");
    edit("<judging ", R"(<judging treat-points-from-checker-as-percent="true" )");
    EXPECT_EQ(score_of("submissions/sum.c"), 15.0);
    grader({"export", "p", "--format", "2025-09", "--output", "out.zip"});
    EXPECT_EQ(grader({"judge", "out.zip", "submissions/sum.c", "--json"}).submission().at("score"), 15.0);
}

TEST_F(Polygon, LessThanFullMarksIsWrongWhereNothingIsScored) {
    for (const char* decision : {"print('points 0', file=sys.stderr); sys.exit(7)",
                                 "print('partially correct (50) half', file=sys.stderr); sys.exit(50)"}) {
        checker(decision);
        EXPECT_THAT(verdict_of_path("p", "submissions/sum.c"), StartsWith("WA"));
    }
}

TEST_F(Polygon, GroupsMayBeUnlistedAndDependOnLaterOnes) {
    edit("points=\"0\"", "points=\"10\"");
    edit(
        "<groups/>",
        R"(<groups><group name="a" points-policy="complete-group"><dependencies><dependency group="b"/></dependencies></group></groups>)");
    EXPECT_EQ(score_of("submissions/sum.c"), 30.0);
    EXPECT_EQ(score_of("submissions/overflow.c"), 10.0);
    EXPECT_EQ(
        grader({"judge", "p", "submissions/overflow.c", "--json", "--all-tests"}).submission().at("score"),
        10.0);
}

TEST_F(Polygon, ATestInNoGroupAndTheSamplesSurviveAnExport) {
    edit(R"(group="a" points="0")", "");
    edit("points=\"0\"", "points=\"10\"");
    ASSERT_THAT(grader({"export", "p", "--format", "2025-09", "--output", "out.zip"}), ExitsWith(0));
    const json::value exported = grader({"judge", "out.zip", "submissions/sum.c", "--json"}).submission();
    EXPECT_EQ(exported.at("score"), 20.0);
    EXPECT_THAT(each_test(exported, "name"), ElementsAre("sample/1", "secret/group1/2", "secret/group1/3"));
    EXPECT_THAT(
        each_test(grader({"judge", "p", "submissions/sum.c", "--json", "--tests", "sample"}).submission(),
                  "name"),
        ElementsAre("tests/01"));

    edit(R"(sample="true")", R"(sample="true" points="5")");
    grader({"export", "p", "--format", "2025-09", "--output", "out.zip"});
    const json::value with_points = grader({"judge", "out.zip", "submissions/sum.c", "--json"}).submission();
    EXPECT_EQ(with_points.at("score"), 25.0);
    EXPECT_THAT(each_test(with_points, "name"),
                ElementsAre("sample/1", "secret/group1/1", "secret/group2/2", "secret/group2/3"));
}

TEST_F(Polygon, ProgramsGetTheResourcesThatTheyUseAndNoWindowsBinary) {
    edit(
        "</resources>",
        R"(<file path="files/part.c"/><file path="files/main.c" for-types="c.*"><assets><asset name="solution"/></assets></file></resources>)");
    edit(
        "</solutions>",
        R"(<solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution></solutions>)");
    files.write("p/files/twice.exe", "MZ");
    files.write("p/files/part.c", "int unused;\nint part(void) { return 1; }\n");
    files.write("p/files/shared.h", "#include <stdio.h>\n#include \"part.c\"\n");
    files.write("p/files/main.c",
                "#include <stdio.h>\nlong long add(int, int);\nint main(void) { int a, b; if (scanf(\"%d "
                "%d\", &a, &b)) printf(\"%lld\\n\", add(a, b)); }\n");
    files.write("p/solutions/sum.c", "long long add(int a, int b) { return (long long)a + b; }\n");
    files.write("p/solutions/overflow.c", "long long add(int a, int b) { return (int)((unsigned)a + b); }\n");
    files.write("p/solutions/old.py", "print sum(map(int, raw_input().split()))\n");
    const bool has_python2 = use_conda_tool("python");
    const Finished finished = grader({"verify", "p"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(finished.out, HasSubstr(has_python2 ? "3 of 3 submissions" : "2 of 2 submissions"));
}

TEST_F(Polygon, AGivenCheckerThatRegistersWithTestlibGetsItsHeaderAndProtocol) {
    files.write("tools/testlib.h",
                "#include <cstdio>\nFILE* ouf;\nvoid registerTestlibCmd(int, char** words) { ouf = "
                "fopen(words[2], \"r\"); }\n");
    files.write("tools/check.cpp",
                "#include \"testlib.h\"\nint main(int n, char** w) { registerTestlibCmd(n, w); return "
                "fgetc(ouf) == '3' ? 0 : 1; }\n");
    EXPECT_THAT(verdict_of_path("sum", "submissions/sum.c", {"--checker", "tools/check.cpp"}),
                StartsWith("WA 2"));
}

TEST_F(Polygon, NamedFilesTakeThePlaceOfTheStreams) {
    edit(R"(input-file="" output-file="")", R"(input-file="input.txt" output-file="output.txt")");
    files.write("p/solutions/sum.c",
                "#include <stdio.h>\nint main(void) { long long a, b; if (fscanf(fopen(\"input.txt\", "
                "\"r\"), \"%lld %lld\", &a, &b)) "
                "fprintf(fopen(\"output.txt\", \"w\"), \"%lld\", a + b); }\n");
    EXPECT_EQ(verdict_of_path("p", "p/solutions/sum.c"), "AC");
    files.write("a.py", "print(3)\n");
    EXPECT_EQ(verdict_of_path("p", "a.py"), "WA tests/01: it did not write the file output.txt");
}

TEST_F(Polygon, AnInteractorHandsItsNotesToTheChecker) {
    edit("<validators>", R"(<interactor><source path="files/talk.py"/></interactor><validators>)");
    files.write("p/files/talk.py",
                "import sys\na, b = map(int, open(sys.argv[1]).read().split())\nprint(a, b, flush=True)\n"
                "print(int(input()) - a - b, file=open(sys.argv[2], 'w'), flush=True)\n");
    // The answers are the notes that the interactor makes while it talks to the main solution.
    checker("sys.exit(0 if output == answer == ['0'] else 1)");
    EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "AC");
    EXPECT_THAT(verdict_of_path("p", "submissions/overflow.c"), StartsWith("WA tests/03"));

    edit("points=\"0\"", "points=\"10\"");
    files.write("p/files/talk.py",
                files.read("p/files/talk.py") + "print('points 4', file=sys.stderr)\nsys.exit(7)\n");
    files.write("slow.py",
                "import time\nprint(sum(map(int, input().split())), flush=True)\ntime.sleep(0.2)\n");
    EXPECT_EQ(score_of("slow.py"), 12.0);
}

TEST_F(Polygon, GenerateCompletesAStandardPackage) {
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("4 files written"));
    EXPECT_EQ(files.read("p/tests/03.a"), "4000000000\n");
    EXPECT_EQ(files.read("p/tests/01"), "1 2\r\n");
    EXPECT_THAT(grader({"generate", "p"}).out, HasSubstr("0 files written, 4 unchanged, 0 removed"));
    edit("twice 2000000000", "twice 1500000000");
    EXPECT_THAT(grader({"generate", "p"}), ExitsWith(0));
    EXPECT_EQ(files.read("p/tests/03.a"), "3000000000\n");
}

TEST_F(Polygon, TheInteractorsFileIsTheInputOfTheSecondRun) {
    edit(R"(<judging )", R"(<judging run-count="2" )");
    edit("<validators>", R"(<interactor><source path="files/talk.py"/><runs/></interactor><validators>)");
    files.write("p/files/talk.py",
                "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nprint(input(), 1, "
                "file=open(sys.argv[2], 'w'), flush=True)\n");
    files.write("first_only.c", c_sum("if (b == 1) b = 0;"));
    for (const auto& [runs, answer] :
         {std::pair{"<runs/>", "4\n"}, {"<runs><run>1</run><run>2</run></runs>", "4 1\n"}}) {
        edit("<runs/>", runs);
        fs::remove(files.path("p/tests/01.a"));
        ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
        EXPECT_EQ(files.read("p/tests/01.a"), answer);
        ASSERT_THAT(grader({"export", "p", "--format", "2025-09", "--output", "out.zip"}), ExitsWith(0));
        for (const char* problem : {"p", "out.zip"}) {
            EXPECT_EQ(verdict_of_path(problem, "submissions/sum.c"), "AC");
            EXPECT_THAT(verdict_of_path(problem, "first_only.c"),
                        AllOf(StartsWith("WA"), HasSubstr("pass 2")));
        }
        for (const char* name : {"02.a", "03.a"}) fs::remove(files.path("p/tests") / name);
    }
}

}  // namespace grader::testing
