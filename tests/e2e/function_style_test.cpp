// These tests submit to a problem whose stub calls the submission's function.
#include "grader_fixture.hpp"

namespace grader::testing {

class FunctionStyle : public GraderTest {
protected:
    FunctionStyle() {
        files.write("p/problem.yaml", "limits: {time_limit: 20}\n");
        files.write("p/data/secret/1.in", "\n");
        files.write("p/data/secret/1.ans", "5\n");
    }
};

TEST_F(FunctionStyle, ALonePythonFileMayHaveAnyName) {
    for (const char* stub :
         {"from math import gcd\nfrom solution import five\nprint(five())\n",
          "import sys, solution as s\nprint(s.five())\n", "from solution import *\nprint(five())\n"}) {
        files.write("p/include/python3/main.py", stub);
        for (const char* name : {"solution.py", "my work.py", "main.py"}) {
            files.write(name, "def gcd(): pass\ndef five(): return 5\n");
            EXPECT_EQ(verdict_of_path("p", name), "AC") << name << " with " << stub;
        }
    }
}

TEST_F(FunctionStyle, ASubmissionIsToldToRemoveItsOwnMain) {
    files.write("p/include/cpp/grader.cpp", "int five();\nint main() { return five(); }\n");
    files.write("a.cpp", "int five() { return 5; }\nint main() {}\n");
    EXPECT_THAT(verdict_of_path("p", "a.cpp"),
                AllOf(StartsWith("CE"), HasSubstr("remove yours"), Not(HasSubstr("--entry-point"))));
}

}  // namespace grader::testing
