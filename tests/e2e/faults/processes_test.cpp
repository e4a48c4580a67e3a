// This file checks what grader does when its sandbox helper dies or is missing, and when the reader of its
// output goes away.
#include <fcntl.h>
#include <fmt/core.h>

#include "fault_fixture.hpp"

namespace grader::testing {

class Processes : public FaultTest {
protected:
    static std::vector<pid_t> helpers_of(const Running& running) {
        std::vector<pid_t> helpers;
        for (const pid_t pid : processes_with("grader-sandbox")) {
            const std::string status = try_read(AT_FDCWD, fmt::format("/proc/{}/status", pid)).value_or("");
            if (contains(status, fmt::format("PPid:\t{}\n", running.pid()))) helpers.push_back(pid);
        }
        return helpers;
    }

    static std::string answers_and_sleeps_as(const std::string& name) {
        return c_sum("", R"(if (a == 1) execl("/bin/sleep", ")" + name + R"(", "1", NULL);)");
    }

    static void kill_helpers(const Running& running) {
        EXPECT_THAT(helpers_of(running), Not(IsEmpty()));
        for (const pid_t helper : helpers_of(running)) ::kill(helper, SIGKILL);
    }
};

TEST_F(Processes, AHelperThatDiesInARunGivesAJudgeErrorThatIsNotRemembered) {
    use_empty_cache();
    const std::string marker = files.path("sleeper");
    files.write("a.c", answers_and_sleeps_as(marker));
    const Running running = start({"judge", "sum", "a.c", "-j", "1"});
    ASSERT_TRUE(eventually([&] { return !processes_with(marker).empty(); }));
    kill_helpers(running);
    const Finished finished = running.wait();
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_THAT(finished.out, AllOf(HasSubstr("JE "), HasSubstr("the sandbox helper was killed")));
    expect_nothing_left();
    EXPECT_EQ(verdict_of_path("sum", "a.c"), "AC");
}

TEST_F(Processes, AContestGoesOnWhenItsHelpersDie) {
    begin();
    Visitor ants = as("ants");
    const std::string slow = "import time\ntime.sleep(0.2)\n" + right_sum + "# " + files.path().string();
    EXPECT_EQ(ants.judged("sum", slow), "accepted");
    kill_helpers(*server);
    const std::string id = ants.submit("sum", slow + " again");
    EXPECT_TRUE(eventually([&] { return !helpers_of(*server).empty(); }));
    kill_helpers(*server);
    EXPECT_EQ(ants.verdict(id), "accepted");
    EXPECT_THAT(stop(), ExitsWith(0));
    expect_nothing_left();
}

TEST_F(Processes, ARunThatIsKilledFromOutsideCostsNoPoints) {
    const std::string marker = files.path("sleeper");
    hand_in(0, true);
    files.write("in/s0.c", answers_and_sleeps_as(marker));
    const Running running = start(grading);
    ASSERT_TRUE(eventually([&] { return !processes_with(marker).empty(); }));
    for (const pid_t sleeper : processes_with(marker)) ::kill(sleeper, SIGKILL);
    EXPECT_THAT(running.wait(), ExitsWith(0));
    EXPECT_EQ(files.read("out/grades.csv"), right_grades());
}

TEST_F(Processes, AProgramThatKillsItselfIsNoJudgeError) {
    const std::string source = "import os\nos.kill(os.getpid(), 9)\n";
    files.write("in/s0.py", source);
    EXPECT_THAT(grader(grading), ExitsWith(0));
    EXPECT_THAT(files.read("out/grades.csv"), HasSubstr("s0,s0,0,0,"));
    begin();
    EXPECT_EQ(as("ants").judged("sum", source), "run-time error");
}

TEST_F(Processes, AMissingHelperIsNamed) {
    fs::copy(built_program("grader"), files.path("alone"));
    program = {files.path("alone")};
    const Finished finished = grader({"judge", "sum", "submissions/sum.c"});
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("the sandbox helper is missing"), HasSubstr("install grader again")));
}

TEST_F(Processes, AClosedOutputPipeIsAnErrorAndCostsNoFile) {
    plan_tests(0, 3);
    hand_in(0, true);
    ASSERT_THAT(shell("mkfifo pipe"), ExitsWith(0));
    program = {"/bin/bash", "-c", R"(exec 3<>pipe >pipe 3<&- && exec "$@")", "bash", built_program("grader")};
    for (const Words& command : {generating,
                                 grading,
                                 {"verify", "p"},
                                 {"judge", "sum", "in/s0.c", "--json"},
                                 {"--help"},
                                 {"serve", "contest", "--listen", "127.0.0.1:0"}}) {
        const Finished finished = grader(command);
        EXPECT_THAT(finished, ExitsWith(3)) << command[0];
        EXPECT_THAT(finished.err, HasSubstr("cannot write to standard output: Broken pipe")) << command[0];
    }
    expect_nothing_left();
    program = {built_program("grader")};
    EXPECT_THAT(grader(generating), ExitsWith(0));
    EXPECT_EQ(files.read("out/grades.csv"), right_grades());
}

}  // namespace grader::testing
