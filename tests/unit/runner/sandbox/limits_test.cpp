// These tests check that each limit holds for all of a run's processes together, and that an honest program
// may use the whole limit.
#include <thread>

#include "base/bundle.hpp"
#include "runner/sandbox/cores.hpp"
#include "sandbox_fixture.hpp"

namespace grader::testing {
namespace {

runner::RunRequest with_cpu(runner::RunRequest request, Duration cpu) {
    request.command.limits.cpu = cpu;
    return request;
}

runner::RunRequest with_memory(runner::RunRequest request, Bytes memory) {
    request.command.limits.memory = memory;
    return request;
}

}  // namespace

TEST_P(EverySandbox, StopsAProgramForItsCpuTime) {
    const runner::RunResult result = run(with_cpu(probe({"spin", "20000"}), 200ms)).result;
    EXPECT_EQ(result.ending, runner::Ending::cpu_limit);
    EXPECT_GE(result.cpu, 200ms);
}

TEST_P(EverySandbox, CountsTheTimeOfThreadsAndChildren) {
    EXPECT_GE(run({"spin-in-threads", "100"}).result.cpu, 195ms);
    EXPECT_GE(run({"spin-in-unwaited-child", "150"}).result.cpu, 145ms);
    EXPECT_EQ(run(with_cpu(probe({"spin-in-unwaited-child", "20000"}), 200ms)).result.ending,
              runner::Ending::cpu_limit);
    EXPECT_EQ(run(with_cpu(probe({"spin-in-forgotten-children"}), 300ms)).result.ending,
              runner::Ending::cpu_limit);
}

TEST_P(EverySandbox, CountsTheTimeOfChildrenThatEndBetweenTwoLooksOrLeaveTheGroup) {
    EXPECT_GE(run({"spin-in-brief-children"}).result.cpu, 200ms);
    EXPECT_EQ(run(with_cpu(probe({"spin-in-own-session"}), 50ms)).result.ending, runner::Ending::cpu_limit);
}

TEST_P(EverySandbox, DoesNotTakeWaitingForAProcessorForIdleness) {
    runner::RunRequest request = probe({"spin-in-brief-threads", "8"});
    request.core = ::sched_getcpu();
    request.command.limits.wall = 200ms;
    std::vector<std::jthread> crowd(5);
    for (std::jthread& thread : crowd) {
        thread = std::jthread([&](const std::stop_token& stop) {
            runner::keep_to_cores(runner::only_core(request.core.value()));
            while (!stop.stop_requested()) {
            }
        });
    }
    EXPECT_TRUE(run(request).result.exited_with(0));
}

TEST_P(EverySandbox, DoesNotTakeWaitingForInitForIdleness) {
    runner::RunRequest request = probe({"look-often", "100"});
    request.command.limits.wall = 400ms;
    EXPECT_TRUE(run(request).result.exited_with(0));
}

TEST_P(EverySandbox, ChargesARunOnlyItsOwnTime) {
    const Duration earlier = run({"spin", "300"}).result.cpu;
    EXPECT_LT(run({"sleep", "300"}).result.cpu, earlier);
}

TEST_P(EverySandbox, StopsAnIdleProgramByTheWallClock) {
    runner::RunRequest request = probe({"sleep", "20000"});
    request.command.limits.wall = 200ms;
    const runner::RunResult result = run(request).result;
    EXPECT_EQ(result.ending, runner::Ending::wall_limit);
    EXPECT_GE(result.wall, 200ms);
}

TEST_P(EverySandbox, StopsAProgramForItsMemory) {
    for (const std::vector<std::string>& hog : {std::vector<std::string>{"fill", "200"},
                                                {"fill", "67"},
                                                {"fill-shared", "200"},
                                                {"fill-shared-unseen", "96"},
                                                {"fill-shared-unseen", "96", "/dev/zero"},
                                                {"fill-sockets", "all"},
                                                {"fill-page-tables", "110"},
                                                {"fill-in-own-session", "100"},
                                                {"fill-in-children", "40"}}) {
        const runner::RunResult result = run(with_memory(probe(hog), 64 * MiB)).result;
        EXPECT_EQ(result.ending, runner::Ending::memory_limit) << hog[0] << " " << hog[1];
        EXPECT_GE(result.memory, 64 * MiB);
    }
    EXPECT_TRUE(run(with_memory(probe({"fill", "58"}), 64 * MiB)).result.exited_with(0));
}

TEST_P(EverySandbox, CountsOnlyMemoryThatIsUsedAndOnlyOnce) {
    EXPECT_TRUE(run(with_memory(probe({"reserve"}), 64 * MiB)).result.exited_with(0));
    EXPECT_TRUE(run(with_memory(probe({"fill-then-fork", "40"}), 64 * MiB)).result.exited_with(0));
}

TEST_P(EverySandbox, DoesNotCountInputOrOutputAsMemory) {
    runner::RunRequest request = with_memory(probe({"fill-and-print", "24", "60"}), 32 * MiB);
    request.input = Blob(std::string(60 * MiB, 'q'));
    request.command.limits.output = 64 * MiB;
    for (int round = 0; round < 2; ++round) EXPECT_TRUE(run(request).result.exited_with(0));
}

TEST_P(EverySandbox, DoesNotCountScratchFilesAsMemory) {
    EXPECT_TRUE(run(with_memory(probe({"fill-files", "60"}), 16 * MiB)).result.exited_with(0));
}

TEST_P(EverySandbox, DoesNotPassOnTheMemoryOfTheGraderOrOfEarlierWork) {
    runner::RunRequest large = probe({"exit", "0"});
    large.files = Blob(pack({{"large", false, std::string(40 * MiB, 'q')}}));
    large.collect = ".";
    EXPECT_GT(run(large).files.size(), 40 * MiB);
    EXPECT_TRUE(run(with_memory(probe({"exit", "0"}), 16 * MiB)).result.exited_with(0));
}

TEST_P(EverySandbox, GivesTheStackThatWasAskedFor) {
    runner::RunRequest request = probe({"recurse", "300000"});
    EXPECT_EQ(run(request).result.ending, runner::Ending::signalled);
    request.command.limits.stack = 256 * MiB;
    EXPECT_TRUE(run(request).result.exited_with(0));
}

TEST_P(EverySandbox, StopsAProgramForItsOutput) {
    for (const std::vector<std::string>& flood :
         {std::vector<std::string>{"flood", "1"}, {"flood", "2"}, {"flood-regardless"}}) {
        const runner::RunOutcome outcome = run(flood);
        EXPECT_EQ(outcome.result.ending, runner::Ending::output_limit) << flood.back();
        EXPECT_EQ(outcome.output.size() + outcome.errors.size(), runner::RunLimits().output + 1);
    }
    EXPECT_TRUE(run({"fill-and-print", "1", "8"}).result.exited_with(0));
}

TEST_P(EverySandbox, StopsAProgramForItsOutputToAPipe) {
    for (const char* stream : {"1", "2"}) {
        runner::RunRequest request = probe({"flood", stream});
        request.writes_to_pipes = true;
        const runner::RunOutcome outcome = run(request);
        EXPECT_EQ(outcome.result.ending, runner::Ending::output_limit);
        EXPECT_EQ(outcome.output.size() + outcome.errors.size(), runner::RunLimits().output + 1);
    }
}

TEST_P(EverySandbox, CapsTheNumberOfProcesses) {
    runner::RunRequest request = probe({"multiply", marker()});
    request.command.limits.tasks = 16;
    const runner::RunOutcome outcome = run(request);
    if (outcome.result.ending != runner::Ending::task_limit) {
        EXPECT_EQ(outcome.output.view(), "15");
    }
    EXPECT_THAT(processes_with(marker()), IsEmpty());
}

}  // namespace grader::testing
