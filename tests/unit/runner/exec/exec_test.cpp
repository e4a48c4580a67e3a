#include "runner/exec/exec.hpp"

#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "base/bundle.hpp"
#include "base/process.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class Executing : public ::testing::Test {
protected:
    static runner::Action probe(std::vector<std::string> arguments, std::optional<Duration> time_limit = {}) {
        runner::Action action{"probe", {}, {}, time_limit};
        action.request.program = Blob(pack({{"probe", true, read_file(built_program("sandbox-probe"))}}));
        action.request.command.arguments = std::move(arguments);
        action.request.command.arguments.insert(action.request.command.arguments.begin(), "./probe");
        return action;
    }

    /// Keeps a process outside the sandbox busy, until the returned thread is destroyed.
    static std::jthread start_outside_load() {
        return std::jthread([](const std::stop_token& stop) {
            while (!stop.stop_requested()) output_of(built_program("sandbox-probe"), {"spin", "200"});
        });
    }

    TestFolder files;
    runner::Host host;
    runner::Cache cache{files.path("cache")};
    runner::Executor executor{host, cache, 2};
};

TEST_F(Executing, RemembersAnActionUntilAnyPartOfItChanges) {
    runner::Action action = probe({"echo", "remark"});
    action.request.input = Blob(std::string(10'000, 'q'));
    EXPECT_FALSE(executor.run(action, {}).cached);
    const runner::ActionResult again = executor.run(action, {});
    EXPECT_TRUE(again.cached);
    EXPECT_EQ(again.output.view(), action.request.input.view());
    EXPECT_EQ(again.errors.view(), "remark");

    const std::vector<std::function<void(runner::Action&)>> changes = {
        [](runner::Action& other) { other.request.input = Blob("other"); },
        [](runner::Action& other) { other.request.command.arguments.back() = "other"; },
        [](runner::Action& other) { other.request.command.environment = {"A=1"}; },
        [](runner::Action& other) { other.request.command.limits.memory /= 2; },
        [](runner::Action& other) { other.request.files = Blob(pack({{"a", false, ""}})); },
        [](runner::Action& other) { other.toolchain = Digest::of("newer"); },
        [](runner::Action& other) { other.uses_cache = false; },
    };
    for (const auto& change : changes) {
        runner::Action other = action;
        change(other);
        EXPECT_FALSE(executor.run(other, {}).cached) << "change " << &change - changes.data();
    }
}

TEST_F(Executing, DoesNotKeepAHugeOutputOfATimedRun) {
    runner::Action action = probe({"fill-and-print", "1", "33"}, 20s);
    action.request.command.limits.output = 64 * MiB;
    EXPECT_EQ(executor.run(action, {}).output.size(), 33 * MiB);
    EXPECT_EQ(cache.usage().blobs, 0);
}

TEST_F(Executing, WorkThatWantsFreshRunsReusesOnlyItsOwn) {
    runner::Action action = probe({"echo", "remark"});
    executor.run(action, {});
    runner::FreshRuns own;
    action.fresh_runs = &own;
    EXPECT_FALSE(executor.run(action, {}).cached);
    EXPECT_TRUE(executor.run(action, {}).cached);

    // A run that is not stored leaves the older result in the cache, and that result must not count as fresh.
    runner::FreshRuns later;
    action.fresh_runs = &later;
    runner::Action unwanted = action;
    unwanted.remember_if = [](const runner::RunResult&) { return false; };
    executor.run(unwanted, {});
    EXPECT_FALSE(executor.run(action, {}).cached);
}

TEST_F(Executing, MeasuresATimeNearTheLimitAgainAndForgetsIt) {
    for (const char* milliseconds : {"470", "515"}) {
        for (int round = 0; round < 2; ++round) {
            const runner::ActionResult outcome = executor.run(probe({"spin", milliseconds}, 500ms), {});
            EXPECT_EQ(outcome.measurements, 3);
            EXPECT_FALSE(outcome.cached);
        }
    }
    for (const char* milliseconds : {"300", "900"}) {
        const runner::ActionResult first = executor.run(probe({"spin", milliseconds}, 500ms), {});
        EXPECT_EQ(first.measurements, 1);
        EXPECT_EQ(executor.run(probe({"spin", milliseconds}, 500ms), {}).cached, !first.had_outside_load);
    }
}

TEST_F(Executing, DoesNotReuseARunThatWasTooSlowUnderOutsideLoad) {
    fs::permissions(files.path(), fs::perms::all);
    host.expose(files.path());
    const std::string marker = files.write("load", "");
    const runner::Action action = probe({"spin-if-readable", marker}, 200ms);
    {
        const std::jthread load = start_outside_load();
        EXPECT_EQ(executor.run(action, {}).result.ending, runner::Ending::cpu_limit);
    }
    fs::remove(marker);
    EXPECT_EQ(executor.run(action, {}).result.ending, runner::Ending::exited);
}

TEST_F(Executing, OnABusyMachineReusesOnlyARunThatNoLoadExplains) {
    const std::jthread load = start_outside_load();
    const auto is_cached = [&](const runner::Action& action) { return executor.run(action, {}).cached; };
    runner::Action endless = probe({"spin", "20000"}, 150ms);
    EXPECT_THAT((std::array{is_cached(endless), is_cached(endless), is_cached(endless)}),
                ElementsAre(false, false, true));
    // `verify` sets watch_for, and its first run settles the matter.
    endless.watch_for = 200ms;
    EXPECT_THAT((std::array{is_cached(endless), is_cached(endless)}), ElementsAre(false, true));
    runner::Action twice_the_limit = probe({"spin", "300"}, 150ms);
    twice_the_limit.watch_for = 200ms;
    EXPECT_THAT((std::array{is_cached(twice_the_limit), is_cached(twice_the_limit)}),
                ElementsAre(false, false));
}

TEST_F(Executing, DoesNotRememberThatACompilerOrGeneratorRanOutOfTime) {
    runner::Action action = probe({"spin", "20000"});
    action.request.command.limits.cpu = 20ms;
    EXPECT_EQ(executor.run(action, {}).result.ending, runner::Ending::cpu_limit);
    EXPECT_FALSE(executor.run(action, {}).cached);
}

TEST_F(Executing, ConfirmsAloneThatAProgramIsTooSlowButOnlyOnce) {
    fs::permissions(files.path(), fs::perms::all);
    host.expose(files.path());
    const std::string load = files.write("load", "");
    const std::string neighbour = files.path("neighbour");
    const auto start_neighbour = [&] {
        std::jthread thread([&](const std::stop_token& stop) {
            EXPECT_THROW(executor.run(probe({"sleep", "20000", neighbour}), stop), Cancelled);
        });
        EXPECT_TRUE(eventually([&] { return !processes_with(neighbour).empty(); }));
        return thread;
    };
    // The neighbouring run is cancelled once the program has been stopped beside it.
    const auto ending_beside_neighbour = [&](const std::function<void()>& before_it_leaves) {
        std::jthread running = start_neighbour();
        runner::Action action = probe({"spin-if-readable", load}, 200ms);
        action.uses_cache = false;
        auto outcome = std::async(std::launch::async, [&] { return executor.run(action, {}); });
        EXPECT_TRUE(eventually([&] { return !processes_with(load).empty(); }));
        EXPECT_TRUE(eventually([&] { return processes_with(load).empty(); }));
        before_it_leaves();
        running.request_stop();
        return outcome.get().result.ending;
    };
    EXPECT_EQ(ending_beside_neighbour([&] { fs::remove(load); }), runner::Ending::exited);
    files.write("load", "");
    EXPECT_EQ(ending_beside_neighbour([] {}), runner::Ending::cpu_limit);

    const std::jthread staying = start_neighbour();
    EXPECT_EQ(executor.run(probe({"spin", "20000"}, 200ms), {}).result.ending, runner::Ending::cpu_limit);
    EXPECT_THAT(processes_with(neighbour), Not(IsEmpty()));
}

TEST_F(Executing, RunsNothingBesideARunThatMustBeAlone) {
    runner::Slots slots(host, 3);
    const std::string alone = files.path("alone");
    const std::string other = files.path("other");
    std::atomic<bool> done = false;
    const auto keep_running = [&] {
        while (!done) slots.run(probe({"sleep", "20", other}).request, runner::Slots::Company::any, {});
    };
    const std::jthread first(keep_running);
    const std::jthread second(keep_running);
    EXPECT_TRUE(eventually([&] { return !processes_with(other).empty(); }));
    {
        const std::jthread lone([&](const std::stop_token& stop) {
            EXPECT_THROW(
                slots.run(probe({"sleep", "20000", alone}).request, runner::Slots::Company::none, stop),
                Cancelled);
        });
        EXPECT_TRUE(eventually([&] { return !processes_with(alone).empty(); }));
        for (int look = 0; look < 30; ++look) {
            EXPECT_THAT(processes_with(other), IsEmpty());
            std::this_thread::sleep_for(3ms);
        }
    }
    EXPECT_TRUE(eventually([&] { return !processes_with(other).empty(); }));
    done = true;
}

}  // namespace grader::testing
