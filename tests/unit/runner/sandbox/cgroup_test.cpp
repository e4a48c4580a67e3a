// These tests check what grader concludes from the files of the cgroup that it was started in.
#include "base/cgroup.hpp"

#include "runner/sandbox/systemd_scope.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

TEST(OwnCgroup, HasTheSmallestQuotaOfThoseAboveIt) {
    const TestFolder files;
    for (const char* folder : {"v2", "v2/task", "v2/task/leaf", "v1", "v1/leaf"})
        files.write(std::string(folder) + "/cgroup.procs", "");
    files.write("v2/task/cpu.max", "250000 100000\n");
    files.write("v2/task/memory.max", "805306368\n");
    files.write("v2/task/leaf/cpu.max", "max 100000\n");
    files.write("v2/task/leaf/memory.max", "max\n");
    EXPECT_EQ(cpu_quota_of(files.path("v2/task/leaf")), 2U);
    EXPECT_EQ(memory_quota_of(files.path("v2/task/leaf")), 768 * MiB);
    EXPECT_EQ(cpu_quota_of(files.path("v2")), std::nullopt);
    EXPECT_EQ(memory_quota_of(files.path("v2")), std::nullopt);

    for (const char* folder : {"v1", "v1/leaf"})
        files.write(std::string(folder) + "/cpu.cfs_period_us", "100000\n");
    files.write("v1/cpu.cfs_quota_us", "-1\n");
    files.write("v1/leaf/cpu.cfs_quota_us", "50000\n");
    files.write("v1/leaf/memory.stat", "rss 5\nhierarchical_memory_limit 805306368\n");
    EXPECT_EQ(cpu_quota_of(files.path("v1/leaf")), 1U);
    EXPECT_EQ(cpu_quota_of(files.path("v1")), std::nullopt);
    EXPECT_EQ(memory_quota_of(files.path("v1/leaf")), 768 * MiB);
}

TEST(OwnCgroup, IsLeftOnlyIfItIsAScopeWithoutLimits) {
    const TestFolder files;
    for (const char* unit : {"session-3.scope", "grader.service"})
        files.write(std::string(unit) + "/memory.max", "max\n");
    files.write("small.scope/memory.max", "1000000000\n");
    files.write("slow.scope/cpu.max", "50000 100000\n");
    EXPECT_TRUE(runner::SystemdScope::may_leave(files.path("session-3.scope")));
    for (const char* unit : {"grader.service", "small.scope", "slow.scope"})
        EXPECT_FALSE(runner::SystemdScope::may_leave(files.path(unit))) << unit;
}

}  // namespace grader::testing
