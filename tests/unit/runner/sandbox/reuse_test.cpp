// These tests check that a run that reuses the namespaces of an earlier run cannot tell what that run did.
#include <thread>

#include "base/text.hpp"
#include "runner/sandbox/cores.hpp"
#include "sandbox_fixture.hpp"

namespace grader::testing {
namespace {

using Arguments = std::vector<std::string>;

const std::vector<Arguments> ways_to_leave_a_trace = {{"exit", "0"},       {"write-and-remove", "note"},
                                                      {"write-unnamed"},   {"chmod", "."},
                                                      {"chmod", ".."},     {"backdate", "."},
                                                      {"backdate", ".."},  {"backdate", "probe"},
                                                      {"remove", "probe"}, {"rename", "probe"},
                                                      {"signal-parent"},   {"kill-child"},
                                                      {"leave-daemon"},    {"hard-link", "probe"}};

}  // namespace

TEST_P(EverySandbox, FindsNoTraceOfTheRunBefore) {
    const std::string as_new(run({"describe"}).output.view());
    const cpu_set_t cores = runner::allowed_cores();
    ASSERT_THAT(as_new, HasSubstr("cores " + std::to_string(CPU_COUNT(&cores))));
    for (const Arguments& earlier : ways_to_leave_a_trace) {
        run(earlier);
        EXPECT_EQ(run({"describe"}).output.view(), as_new) << earlier.front();
    }
}

TEST_P(EverySandbox, IsNotChargedForTheRunBefore) {
    EXPECT_GT(run({"fill", "100"}).result.memory, 100 * MiB);
    EXPECT_GE(run({"spin", "300"}).result.cpu, 295ms);
    const runner::RunResult result = run({"exit", "0"}).result;
    EXPECT_LT(result.memory, 50 * MiB);
    EXPECT_LT(result.cpu, 300ms);
}

TEST_P(EverySandbox, KeepsToOneCoreOnlyWhenAsked) {
    runner::RunRequest request = probe({"describe"});
    request.core = ::sched_getcpu();
    EXPECT_THAT(run(request).output.view(), HasSubstr("cores 1\n"));
    const cpu_set_t before = runner::allowed_cores();
    for (int round = 0; round < 5; ++round)
        EXPECT_THAT(run({"describe"}).output.view(),
                    HasSubstr("cores " + std::to_string(CPU_COUNT(&before))));
    const cpu_set_t after = runner::allowed_cores();
    EXPECT_TRUE(CPU_EQUAL(&before, &after));
}

class KeptNamespaces : public EverySandbox {
protected:
    std::string said_by(const Arguments& arguments) { return std::string(run(arguments).output.view()); }
};

INSTANTIATE_TEST_SUITE_P(, KeptNamespaces,
                         ::testing::Values(SandboxKind{"watch", runner::Isolation::namespaces, false}),
                         [](const auto& instance) { return instance.param.name; });

TEST_P(KeptNamespaces, ServeOnlyAfterARunThatLeftThemAsTheyWere) {
    if (::access("/proc/sys/kernel/ns_last_pid", W_OK) != 0)
        GTEST_SKIP() << "process ids cannot be set back here, so no namespace is kept";
    const auto is_kept_after = [&](const runner::RunRequest& between) {
        const std::string birth = said_by({"print-scratch-birth"});
        // The pause is longer than a tick of the file system's clock.
        std::this_thread::sleep_for(20ms);
        run(between);
        return said_by({"print-scratch-birth"}) == birth;
    };
    EXPECT_TRUE(is_kept_after(probe({"exit", "3"})));
    EXPECT_TRUE(is_kept_after(probe({"kill-child"})));
    EXPECT_FALSE(is_kept_after(probe({"write-unnamed"})));
    EXPECT_FALSE(is_kept_after(probe({"signal-parent"})));
    runner::RunRequest read_only = probe({"exit", "0"});
    read_only.command.may_write = !read_only.command.may_write;
    EXPECT_FALSE(is_kept_after(read_only));
}

TEST_P(KeptNamespaces, NumberProcessesAsNewOnesDo) {
    for (const Arguments& earlier : ways_to_leave_a_trace) {
        run(earlier);
        EXPECT_EQ(said_by({"print-ids"}), "2 3") << earlier.front();
    }
}

TEST_P(KeptNamespaces, DoNotTellWhatEarlierRunsUsed) {
    run({"spin", "100"});
    const std::string figures = said_by({"read", "/proc/1/stat"});
    constexpr std::size_t childrens_time = 15;
    EXPECT_TRUE(figures.empty() || split_words(figures).at(childrens_time) == "0") << figures;
}

}  // namespace grader::testing
