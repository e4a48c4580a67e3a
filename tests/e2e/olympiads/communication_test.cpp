// These tests judge tasks in which a manager talks to the submission's processes.
#include "olympiad_fixture.hpp"

namespace grader::testing {

/// The manager sends a number to process 0, and that process's reply to process 1. Each has to add 1.
class Communication : public Olympiad {
protected:
    Communication() {
        lay_out({{"task.yaml", "name: relay\ntime_limit: 0.5\nmemory_limit: 256\nnum_processes: 2\n"},
                 {"input/input0.txt", "5\n"},
                 {"check/manager.py", R"(import sys
start = number = int(open("input.txt").read())
assert start == int(input())
try:
    for reply, request in zip(sys.argv[1::2], sys.argv[2::2]):
        with open(request, "w") as to_process:
            from_process = open(reply)
            print(number, file=to_process)
        number = int(from_process.readline())
except (OSError, ValueError):
    number = 0
print(int(number == start + len(sys.argv) // 2))
)"},
                 {"sol/stub.c", R"(#include <stdio.h>
int step(int number, int process);
int main(int count, char** words) {
    FILE *in = fopen(words[1], "r"), *out = fopen(words[2], "w");
    int number, more;
    if (fscanf(in, "%d", &number) != 1 || fscanf(in, "%d", &more) != EOF) return 0;
    fprintf(out, "%d\n", step(number, count > 3 ? *words[3] - '0' : 0));
})"},
                 {"sol/solution.c", stepping("")}});
    }

    static std::string stepping(const std::string& before) {
        return "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/stat.h>\n#include <time.h>\n#include "
               "<unistd.h>\n"
               "int step(int number, int process) {\n" +
               before + "\nreturn number + 1;\n}\n";
    }

    std::string result_with(const std::string& before, const Words& flags = {}) const {
        files.write("a.c", stepping(before));
        return result_of("a.c", "p", flags);
    }
};

TEST_F(Communication, EachProcessHasItsOwnSandbox) {
    for (const char* sandbox : {"namespaces", "landlock"}) {
        if (is_refused_by_kernel(grader({"exec", "true", "--sandbox", sandbox}).err)) continue;
        EXPECT_EQ(result_with(R"(puts("debugging");
if (process == 0) fclose(fopen("note", "w")), fclose(fopen("/tmp/note", "w"));
if (process == 1 && (access("note", F_OK) == 0 || access("/tmp/note", F_OK) == 0)) abort();
if (access("input.txt", F_OK) == 0 || getchar() != EOF || fopen("/dev/fd/8", "r") != NULL || chmod("/dev/fd/4", 0) == 0) abort();)",
                              {"--sandbox", sandbox}),
                  "AC 100")
            << sandbox;
    }
}

TEST_F(Communication, AProcessThatFailsGivesTheVerdict) {
    EXPECT_EQ(result_with("if (process == 1) return 0;"), "WA 0");
    EXPECT_EQ(result_with("if (process == 1) abort();"), "RTE 0");
    EXPECT_EQ(result_with("if (process == 0) for (;;) {}"), "TLE 0");
    EXPECT_EQ(result_with("if (process == 0) exit(0);"), "WA 0");
    files.write("early.c", stepping("") + "__attribute__((constructor)) void leave(void) { abort(); }\n");
    EXPECT_EQ(result_of("early.c"), "RTE 0");
}

TEST_F(Communication, TheTimeLimitIsForAllProcessesTogether) {
    EXPECT_EQ(result_with("while (clock() < CLOCKS_PER_SEC * 0.35) {}"), "TLE 0");
}

TEST_F(Communication, AManagerThatFailsGivesAJudgeError) {
    files.write("p/check/manager.py", "raise ValueError('lost my place')\n");
    EXPECT_THAT(verdict_of_path("p", "p/sol/solution.c"),
                AllOf(StartsWith("JE 000: the manager exited"), HasSubstr("lost my place")));
}

TEST_F(Communication, SeveralProcessesAreExportedWithGradersOwnKey) {
    files.write("wrong.c", stepping("if (process == 1) return 0;"));
    expect_here_and_exported({{"p/sol/solution.c", "AC 100"}, {"wrong.c", "WA 0"}}, 1);
}

TEST_F(Communication, OneProcessIsExportedAsAnInteractiveProblem) {
    edit("task.yaml", "num_processes: 2", "");
    files.write("wrong.c", stepping("return 0;"));
    expect_here_and_exported({{"p/sol/solution.c", "AC 100"}, {"wrong.c", "WA 0"}}, 1);
    fs::remove_all(files.path("p/sol"));
    files.write("p/sol/solution.py", "import sys\nprint(int(sys.stdin.read()) + 1)\n");
    files.write("silent.py", "");
    expect_here_and_exported({{"p/sol/solution.py", "AC 100"}, {"silent.py", "WA 0"}});
}

}  // namespace grader::testing
