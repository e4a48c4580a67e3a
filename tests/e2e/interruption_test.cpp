// These tests check that grader leaves no process, mount, cgroup or half-written file, however it is stopped.
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/text.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {
namespace {

/// Returns the cgroups of `pid` that grader made.
std::vector<fs::path> cgroups_made_for(pid_t pid) {
    std::vector<fs::path> folders;
    for (const std::string& line : split(read_file("/proc/" + std::to_string(pid) + "/cgroup"), '\n')) {
        if (!contains(line, "/grader-tmp-")) continue;
        const Words fields = split(line, ':');
        folders.push_back(fs::path("/sys/fs/cgroup/" + fields[1] + fields[2]).parent_path());
        EXPECT_TRUE(fs::exists(folders.back())) << folders.back();
    }
    return folders;
}

}  // namespace

class Interruption : public GraderTest, public ::testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        const Finished trial = grader({"exec", "true", "--sandbox", GetParam()});
        if (is_refused_by_kernel(trial.err)) GTEST_SKIP() << trial.err;
        ASSERT_THAT(trial, ExitsWith(0));
        use_empty_cache();
        files.zip("p.zip", {{"1.in", "1 2"}, {"1.ans", "3"}, {"2.in", "2 2"}, {"2.ans", "4"}});
        files.write("a.c", c_sum("fork(); execl(\"/bin/sleep\", \"" + marker + "\", \"60\", NULL);"));
    }

    /// Signals the grader's whole process group, as a terminal does, while two tests are running.
    Finished interrupt_with(int signal) {
        const Running running =
            start({"judge", "p.zip", "a.c", "-j", "2", "--time-limit", "60", "--sandbox", GetParam()});
        EXPECT_TRUE(eventually([&] { return processes_with(marker).size() == 4; }));
        for (const pid_t pid : processes_with(marker))
            std::ranges::copy(cgroups_made_for(pid), std::back_inserter(cgroups));
        ::kill(-running.pid(), signal);
        return running.wait();
    }

    void expect_nothing_left() const {
        EXPECT_THAT(processes_with(marker), IsEmpty());
        EXPECT_THAT(entries_of(files.path("tmp")), IsEmpty());
        for (const fs::path& cgroup : cgroups) EXPECT_FALSE(fs::exists(cgroup)) << cgroup;
        EXPECT_THAT(read_file("/proc/self/mountinfo"), Not(HasSubstr(files.path())));
        for (const fs::path& path : fs::recursive_directory_iterator(files.path()))
            EXPECT_THAT(path.filename().string(), Not(StartsWith(".partial")));
    }

    std::string marker = files.path("sleeper");
    std::vector<fs::path> cgroups;
};

INSTANTIATE_TEST_SUITE_P(, Interruption, ::testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return std::string(level.param); });

TEST_P(Interruption, ByCtrlCOrTerminationClearsUpAndPrintsNoVerdict) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const Finished finished = interrupt_with(signal);
        EXPECT_THAT(finished, ExitsWith(128 + signal));
        EXPECT_EQ(finished.out, "");
        expect_nothing_left();
    }
}

TEST_P(Interruption, ByKillEndsTheRunsAndTheNextGraderClearsUp) {
    EXPECT_THAT(interrupt_with(SIGKILL), ExitsWith(128 + SIGKILL));
    EXPECT_TRUE(eventually([&] { return processes_with(marker).empty(); }));
    // The helpers hold their folders until they have ended.
    EXPECT_TRUE(eventually([&] {
        EXPECT_THAT(grader({"judge", "p.zip", "submissions/sum.c", "--sandbox", GetParam()}), ExitsWith(0));
        return entries_of(files.path("tmp")).empty() &&
               std::ranges::none_of(cgroups, [](const fs::path& path) { return fs::exists(path); });
    }));
    expect_nothing_left();
}

}  // namespace grader::testing
