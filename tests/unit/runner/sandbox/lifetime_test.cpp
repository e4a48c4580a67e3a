// These tests check that no process of a run outlives the run, however it ends.
#include <unistd.h>

#include <csignal>
#include <thread>

#include "sandbox_fixture.hpp"

namespace grader::testing {
namespace {

pid_t parent_of(pid_t pid) {
    return static_cast<pid_t>(number_after(read_file("/proc/" + std::to_string(pid) + "/status"), "PPid:"));
}

}  // namespace

TEST_P(EverySandbox, KillsWhatAProgramLeavesRunning) {
    EXPECT_TRUE(run({"leave-daemon", marker()}).result.exited_with(0));
    EXPECT_THAT(processes_with(marker()), IsEmpty());
}

TEST_P(EverySandbox, KillsEverythingWhenCancelled) {
    runner::Sandbox sandbox(host());
    {
        const std::jthread running([&](const std::stop_token& stop) {
            EXPECT_THROW(sandbox.run(probe({"stay-with-child", marker()}), stop), Cancelled);
        });
        ASSERT_TRUE(eventually([&] { return processes_with(marker()).size() == 2; }));
    }
    EXPECT_THAT(processes_with(marker()), IsEmpty());
    EXPECT_TRUE(sandbox.run(probe({"exit", "5"})).result.exited_with(5));
}

TEST_P(EverySandbox, ReportsAFaultAndRecoversWhenItsHelperOrInitIsKilled) {
    for (const bool kills_helper : {true, false}) {
        runner::Sandbox sandbox(host());
        std::jthread running(
            [&] { EXPECT_THROW(sandbox.run(probe({"stay-with-child", marker()})), std::runtime_error); });
        ASSERT_TRUE(eventually([&] { return processes_with(marker()).size() == 2; }));
        std::vector<pid_t> ancestors = {processes_with(marker()).front()};
        while (parent_of(ancestors.back()) != ::getpid()) ancestors.push_back(parent_of(ancestors.back()));
        ::kill(ancestors.at(ancestors.size() - (kills_helper ? 1 : 2)), SIGKILL);
        running.join();
        EXPECT_TRUE(eventually([&] { return processes_with(marker()).empty(); }));
        EXPECT_TRUE(sandbox.run(probe({"exit", "5"})).result.exited_with(5));
    }
}

class NoSandbox : public EverySandbox {};

INSTANTIATE_TEST_SUITE_P(, NoSandbox, ::testing::Values(SandboxKind{"watch", runner::Isolation::none, false}),
                         [](const auto& instance) { return instance.param.name; });

TEST_P(NoSandbox, StillKillsWhatAProgramLeavesRunning) {
    EXPECT_TRUE(run({"leave-daemon", marker()}).result.exited_with(0));
    EXPECT_THAT(processes_with(marker()), IsEmpty());
}

TEST_P(NoSandbox, StillLeavesRoot) {
    EXPECT_TRUE(is_refused({"is-root"}));
}

}  // namespace grader::testing
