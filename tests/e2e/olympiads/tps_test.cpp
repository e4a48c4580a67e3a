// These tests judge TPS tasks.
#include "olympiad_fixture.hpp"

namespace grader::testing {

/// The task is to double a number. Every input starts with a secret line, which the grader checks.
class Tps : public Olympiad {
protected:
    Tps() {
        lay_out({{"problem.json",
                  "{\n\t\"name\": \"twice\",\n\t\"title\": \"Twice \\ud83d\\ude00\", \"type\": \"Batch\", "
                  "\"time_limit\": "
                  "2.0, \"memory_limit\": 256\n}\n"},
                 {"subtasks.json", R"({"subtask_sensitive_validators": ["bounds.py {subtask}"], "subtasks": {
"full": {"index": 2, "score": 60}, "samples": {"index": 0, "score": 0}, "small": {"index": 1, "score": 40, "validators": []}}})"},
                 {"solutions.json",
                  R"({"model.py": {"verdict": "model_solution"}, "near.py": {"verdict": "partially_correct"},
"small.py": {"verdict": "incorrect", "except": {"samples": "correct", "small": "correct"}}})"},
                 {"gen/data",
                  "@subtask samples\nmanual 1.in\n@testset odd\necho 3\n@subtask small\n@include odd\necho "
                  "2\n@subtask full\n@include small\necho 50\n"},
                 {"gen/manual/1.in", "1\n"},
                 {"gen/input.header", "secret\n"},
                 {"gen/echo.py", "import sys\nprint(sys.argv[1])\n"},
                 {"validator/bounds.py",
                  "import sys\ninput()\nassert int(input()) < (100 if "
                  "sys.argv[1] == 'full' else 10)\n"},
                 {"checker/checker.py", halving_checker},
                 {"grader/py/grader.py",
                  "from twice import twice\nassert input() == 'secret'\nprint(twice(int(input())))\n"},
                 {"statement/index.md", "# Twice\n\nDouble $n$.\n"},
                 {"solution/model.py", "def twice(n): return 2 * n\n"},
                 {"solution/near.py", "def twice(n): return 2 * n + (n == 3)\n"},
                 {"solution/small.py", "def twice(n): return 2 * n * (n < 10)\n"}});
    }
};

TEST_F(Tps, VerifiesFromItsGenerators) {
    EXPECT_THAT(grader({"verify", "p", "--strict"}), ExitsWith(0));
    expect_here_and_exported({{"p/solution/model.py", "AC 100"},
                              {"p/solution/near.py", "AC 50"},
                              {"p/solution/small.py", "WA 40"}});
    edit("solutions.json", R"("samples": "correct", )", "");
    EXPECT_THAT(grader({"verify", "p"}).out, HasSubstr("should get WA on some test of samples"));
}

TEST_F(Tps, APublishedTaskHasItsTestsAndTheirMapping) {
    ASSERT_THAT(grader({"generate", "p"}), ExitsWith(0));
    EXPECT_EQ(files.read("p/tests/odd-01.in"), "secret\n3\n");
    fs::remove_all(files.path("p/gen"));
    EXPECT_THAT(refusal(), HasSubstr("has neither tests/mapping nor gen/data"));
    files.write("p/tests/mapping", "samples 0-01\r\nsmall 1-01\r\nfull odd-01\r\nfull 2-01\r\n");
    EXPECT_EQ(result_of("p/solution/near.py"), "AC 70");
}

TEST_F(Tps, OnlyTheFilePassesBetweenTwoSteps) {
    edit("problem.json", "Batch", "TwoSteps");
    files.write("p/grader/py/grader.py", R"(import os, sys
from twice import twice
if sys.argv[1] == "0":
    print(sys.stdin.read().split()[1], file=open(sys.argv[2], "a"))
    open("note", "w")
else:
    assert not sys.stdin.read() and not os.path.exists("note")
    print(twice(int(open(sys.argv[2]).read())))
)");
    expect_here_and_exported({{"p/solution/model.py", "AC 100"}, {"p/solution/small.py", "WA 40"}}, 1);
}

TEST_F(Tps, AManagersOutputMayGoToTheChecker) {
    edit("problem.json", R"("Batch")", R"("Communication", "has_checker": true, "grader_name": "stub")");
    lay_out({{"grader/manager.py",
              "import sys\ninput()\nrequest = open(sys.argv[2], 'w')\nprint(input(), file=request, "
              "flush=True)\nprint(open(sys.argv[1]).readline())\n"},
             {"grader/py/stub.py",
              "import sys\nfrom twice import twice\nn = int(open(sys.argv[1]).readline())\nprint(twice(n), "
              "file=open(sys.argv[2], 'w'), flush=True)\n"}});
    expect_here_and_exported({{"p/solution/near.py", "AC 50"}, {"p/solution/small.py", "WA 40"}}, 1);
}

TEST_F(Tps, AStubThatOpensNoFifoUsesItsStandardStreams) {
    edit("problem.json", "Batch", "Communication");
    lay_out({{"grader/manager.py",
              "import sys\ninput()\nn = int(input())\nprint(n, file=open(sys.argv[2], 'w'), flush=True)\n"
              "print(int(int(open(sys.argv[1]).readline()) == 2 * n))\n"},
             {"grader/py/grader.py", "from twice import twice\nprint(twice(int(input())))\n"}});
    EXPECT_THAT(grader({"verify", "p"}).out, HasSubstr("checker.py: is not used"));
    edit("solutions.json", "partially_correct", "incorrect");
    expect_here_and_exported({{"p/solution/model.py", "AC 100"}, {"p/solution/small.py", "WA 40"}});
}

}  // namespace grader::testing
