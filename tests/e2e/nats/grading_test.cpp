#include "e2e/nats/worker_pool_fixture.hpp"

namespace grader::testing {

class WorkerGrading : public RemoteWorkers {
protected:
    WorkerGrading() {
        files.write("class/ann.py", slow_sum);
        files.write("class/bob.py", wrong_sum);
        files.write("class/cy.c", broken_c);
        files.write("class/di.py", "x = []\nprint(x[1])\n");
        files.write("class/eve.c", c_sum(""));
        start_broker();
    }

    Words grade_command() const {
        return {"grade",     "contest/sum",      "class", "--output", "remote", "--queue",
                queue_url(), "--queue-deadline", "1"};
    }

    /// Starts grading with --rerun. No run then comes from the cache, so a test can catch the slow program
    /// while it runs.
    Running start_slow_grading() const {
        Words command = grade_command();
        command.emplace_back("--rerun");
        return start(command);
    }

    void expect_same_as_locally() const {
        EXPECT_THAT(grader({"grade", "contest/sum", "class", "--output", "local"}), ExitsWith(0));
        EXPECT_EQ(files.read("remote/grades.csv"), files.read("local/grades.csv"));
    }
};

TEST_F(WorkerGrading, GradesAnExercise) {
    const std::string exercise = GRADER_SOURCE_DIR "/testdata/exercises/duration";
    start_worker("north", {"-j", "2"});
    EXPECT_THAT(
        grader({"grade", exercise, exercise + "/wrong", "--output", "remote", "--queue", queue_url()}),
        ExitsWith(0));
    EXPECT_THAT(files.read("remote/grades.csv"),
                AllOf(HasSubstr("keeps-zeros,80,80"), HasSubstr("short-hours,60,60")));
}

TEST_F(WorkerGrading, GradesACommunicationTask) {
    files.write("relay/task.yaml", "name: relay\ntime_limit: 2\nmemory_limit: 256\nnum_processes: 2\n");
    files.write("relay/input/input0.txt", "0 1\n");
    files.write("relay/check/manager.py", R"(import sys
heard = []
for reply, request in zip(sys.argv[1::2], sys.argv[2::2]):
    with open(request, "w"):
        heard += open(reply).read().split()
print(sum(said == wanted for said, wanted in zip(heard, input().split())) / 2)
)");
    files.write("relay/sol/stub.c", R"(#include <stdio.h>
int answer(int process);
int main(int count, char** words) {
    fopen(words[1], "r");
    fprintf(fopen(words[2], "w"), "%d\n", answer(*words[3] - '0'));
})");
    files.write("relays/both.c", "int answer(int process) { return process; }\n");
    files.write("relays/first.c", "int answer(int process) { return 0; }\n");
    start_worker("north");
    EXPECT_THAT(grader({"grade", "relay", "relays", "--output", "remote", "--queue", queue_url()}),
                ExitsWith(0));
    EXPECT_THAT(files.read("remote/grades.csv"), AllOf(HasSubstr("both,100,"), HasSubstr("first,50,")));
}

TEST_F(WorkerGrading, GivesTheSameGradesAndJudgesNothingTwice) {
    start_worker("north", {"-j", "2"});
    EXPECT_THAT(grader(grade_command()), ExitsWith(0));
    expect_same_as_locally();
    EXPECT_THAT(files.read("remote/feedback/di.txt"),
                AllOf(HasSubstr("IndexError"), HasSubstr("print(x[1])")));
    files.write("class/bob.py", right_sum);
    EXPECT_THAT(grader(grade_command()), ExitsWith(0));
    EXPECT_TRUE(eventually([&] { return metric("north", "slots_busy") == 0; }));
    EXPECT_EQ(metric("north", "jobs_finished_total") + metric("north", "jobs_in_vain_total"), 6);
}

TEST_F(WorkerGrading, WaitsForAWorkerAndOutlivesOne) {
    const Running grading = start_slow_grading();
    EXPECT_TRUE(eventually([&] { return contains(grading.printed_so_far(), "No worker is there"); }));
    start_worker("north", {"-j", "5"});
    EXPECT_TRUE(eventually([&] { return metric("north", "slots_busy") > 0; }));
    stop_worker("north", SIGKILL);
    start_worker("south");
    EXPECT_THAT(grading.wait(), ExitsWith(0));
    expect_same_as_locally();
}

TEST_F(WorkerGrading, ALanguageThatNoWorkerHasIsNotHeldAgainstTheStudent) {
    start_worker("north", {"--languages", "python3"});
    const Finished finished = grader(grade_command());
    EXPECT_THAT(finished, ExitsWith(3));
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("NOT GRADED: 2 students (cy, eve)"), HasSubstr("no worker has c")));
}

TEST_F(WorkerGrading, AJobGoesOnlyToAWorkerThatCanRunTheChecker) {
    files.write("contest/sum/output_validator/check.c", "int main() { return 42; }\n");
    start_worker("north", {"--languages", "python3"});
    start_worker("south");
    EXPECT_THAT(grader(grade_command()), ExitsWith(0));
    expect_same_as_locally();
    EXPECT_EQ(metric("north", "busy_seconds_total"), 0);
}

TEST_F(WorkerGrading, AnInterruptedRunLetsItsWorkersGo) {
    start_worker("north");
    const Running grading = start_slow_grading();
    EXPECT_TRUE(eventually([&] { return metric("north", "slots_busy") > 0; }));
    ::kill(grading.pid(), SIGINT);
    EXPECT_THAT(grading.wait(), ExitsWith(128 + SIGINT));
    EXPECT_TRUE(eventually([&] { return metric("north", "slots_busy") == 0; }));
    EXPECT_THAT(entries_of(files.path("broker/jetstream/$G/streams/GRADER/obs")), IsEmpty());
}

}  // namespace grader::testing
