// These tests judge Hydro problems.
#include "olympiad_fixture.hpp"

namespace grader::testing {

/// The task is to double a number. The tests a1 to a3 have the inputs 1, 2 and 50.
class Hydro : public Olympiad {
protected:
    Hydro() {
        lay_out({{"problem.yaml", "pid: P1\ntitle: Twice\n"}, {"problem_en.md", "Double $n$.\n"}});
        for (const auto& [name, number] : {std::pair{"a1", 1}, {"a2", 2}, {"a3", 50}}) {
            lay_out({{std::string("testdata/") + name + ".in", std::to_string(number) + "\n"},
                     {std::string("testdata/") + name + ".out", std::to_string(2 * number) + "\n"}});
        }
        files.write("right.py", doubling_below(100));
        files.write("small.py", doubling_below(10));
        files.write("near.py", "n = int(input())\nprint(2 * n + (n == 1))\n");
    }

    void check_by(const std::string& type, const std::string& source) const {
        lay_out({{"testdata/config.yaml", "checker_type: " + type + "\nchecker: check.py\n"},
                 {"testdata/check.py",
                  "import sys\ndef number(name): return int(open(name).read())\n" + source}});
    }
};

TEST_F(Hydro, TestsAreFoundByTheirNamesAndGetWholePoints) {
    files.write("trailing.py", "print(2 * int(input()), '\\n')\n");
    files.write("leading.py", "print('', 2 * int(input()))\n");
    expect_here_and_exported({{"trailing.py", "AC 100"}, {"leading.py", "WA 0"}, {"small.py", "WA 66"}});
    files.write("p/testdata/config.yaml", "checker_type: strict\n");
    expect_here_and_exported({{"right.py", "AC 100"}, {"trailing.py", "WA 0"}});
}

TEST_F(Hydro, ASubtaskCountsOnlyIfThoseThatItNeedsPassInFull) {
    const std::string subtasks = R"(subtasks:
  - {id: 1, score: 30, type: sum, cases: [{input: a1.in, output: a1.out}, {input: a2.in, output: a2.out}]}
  - {id: 2, if: [1], cases: [{input: a3.in, output: a3.out}]}
)";
    files.write("p/testdata/config.yaml", subtasks);
    expect_here_and_exported({{"right.py", "AC 100"}, {"small.py", "WA 30"}, {"near.py", "WA 15"}});
    check_by("testlib",
             "print('ok yes' if number(sys.argv[2]) == number(sys.argv[3]) else 'points 0.5 close', "
             "file=sys.stderr)\n");
    files.write("p/testdata/config.yaml", files.read("p/testdata/config.yaml") + subtasks);
    EXPECT_EQ(result_of("near.py"), "AC 22");
}

TEST_F(Hydro, ACaseMayHaveItsOwnLimitsAndAMaxSubtaskScoresItsBest) {
    files.write("p/testdata/config.yaml", R"(time: 2s
subtasks:
  - {score: 40, type: max, cases: [{input: a1.in, output: a1.out, time: 100ms}, {input: a2.in, output: a2.out}]}
  - {score: 60, time: 100ms, cases: [{input: a3.in, output: a3.out}]}
)");
    files.write("slow.py", "import time\nwhile time.process_time() < 0.2: pass\n" + doubling_below(100));
    EXPECT_EQ(result_of("slow.py"), "TLE 40");
    EXPECT_EQ(result_of("slow.py", "p", {"--time-limit", "2"}), "AC 100");
}

TEST_F(Hydro, EachKindOfCheckerIsCalledInItsOwnWay) {
    const std::map<std::string, std::pair<std::string, std::string>> kinds = {
        {"testlib",
         {"print('ok yes' if number(sys.argv[2]) == number(sys.argv[3]) else 'partially correct (50) x', "
          "file=sys.stderr)",
          "AC 83"}},
        {"hustoj", {"exit(number(sys.argv[3]) > number(sys.argv[2]))", "WA 67"}},
        {"qduoj", {"exit(number(sys.argv[2]) != 2 * number(sys.argv[1]))", "WA 67"}},
        {"lemon",
         {"open(sys.argv[5], 'w').write(sys.argv[4] if number(sys.argv[2]) <= number(sys.argv[3]) else '3')",
          "AC 70"}},
        {"syzoj",
         {"print(100 if number('user_out') == 2 * number('input') == number('answer') else 10)", "AC 70"}},
        {"kattis", {"exit(42 + (int(input()) != number(sys.argv[2])))", "WA 67"}}};
    for (const auto& [kind, case_of_kind] : kinds) {
        SCOPED_TRACE(kind);
        check_by(kind, case_of_kind.first);
        expect_here_and_exported({{"near.py", case_of_kind.second}});
    }
}

TEST_F(Hydro, InteractsAndCommunicates) {
    lay_out({{"testdata/config.yaml", "type: interactive\ninteractor: talk.py\n"},
             {"testdata/talk.py",
              "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nprint('ok yes' if "
              "int(input()) == 2 * n else 'wrong answer no', file=sys.stderr)\n"}});
    expect_here_and_exported({{"small.py", "WA 66"}});
    lay_out({{"testdata/config.yaml", "type: communication\nmanager: talk.py\nnum_processes: 1\n"},
             {"testdata/talk.py",
              "import sys\nn = int(input())\nreply, request = open(sys.argv[1]), open(sys.argv[2], "
              "'w')\nprint(n, file=request, flush=True)\nprint(int(int(reply.readline()) == 2 * n))\n"}});
    expect_here_and_exported({{"small.py", "WA 66"}});
}

TEST_F(Hydro, OneTestlibServesAllProblems) {
    lay_out({{"testdata/config.yaml", "checker_type: testlib\nchecker: check.c\n"},
             {"testdata/check.c", "#include \"testlib.h\"\nint main(void) { fputs(VERDICT, stderr); }\n"}});
    EXPECT_THAT(refusal(),
                AllOf(HasSubstr("check.c: includes testlib.h"), HasSubstr("home/.config/grader/testlib/")));
    files.write("home/.config/grader/testlib/testlib.h", "#include <stdio.h>\n#define VERDICT \"ok fine\"\n");
    expect_here_and_exported({{"small.py", "AC 100"}});
    fs::remove_all(files.path("home/.config"));
    EXPECT_EQ(result_of("small.py", "out.zip"), "AC 100");
}

}  // namespace grader::testing
