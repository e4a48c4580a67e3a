// Polygon packages, whose programs speak testlib's protocol.
#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

/// A standard package: no answers, and the third test is left to its generator.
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
    EXPECT_EQ(score_of("submissions/sum.c"), 22.5);
    checker("print('partially correct (3) poor', file=sys.stderr); sys.exit(3)");
    EXPECT_EQ(score_of("submissions/sum.c"), 20.3);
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
    checker("sys.exit(0 if output == ['0'] else 1)");
    EXPECT_EQ(verdict_of_path("p", "submissions/sum.c"), "AC");
    EXPECT_THAT(verdict_of_path("p", "submissions/overflow.c"), StartsWith("WA tests/03"));
}

}  // namespace grader::testing
