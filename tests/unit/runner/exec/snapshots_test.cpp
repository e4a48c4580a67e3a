// These tests run each program from a snapshot and in the ordinary way, and compare what it can observe.
#include "runner/snapshot/snapshots.hpp"

#include <cstdlib>
#include <map>
#include <set>

#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "runner/language/language.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {

using namespace std::chrono_literals;

class Snapshot : public ::testing::Test {
protected:
    virtual runner::HostOptions sandbox() const { return {}; }

    void SetUp() override {
        if (runner::snapshot_libraries().empty()) GTEST_SKIP() << "snapshots are written only for x86-64";
        // A version manager's Python may lie where Landlock's user cannot reach it.
        ::setenv("PATH", "/usr/bin:/bin", 1);
        try {
            host.emplace(sandbox());
        } catch (const std::exception& error) {
            if (!is_refused_by_kernel(error.what())) throw;
            GTEST_SKIP() << error.what();
        }
        executor.emplace(*host, cache, 1, runner::Startup::warm);
        languages.emplace(runner::load_recipes({}), *executor);
    }

    runner::Action action_of(const std::string& name, const std::string& source,
                             const runner::ToolLimits& limits = {}) {
        const runner::Build build = checked_value(languages).build({name, {{name, false, source}}}, {}, {});
        EXPECT_EQ(build.message, "");
        runner::Action action = checked_value(build.program).action(limits);
        action.request.input = Blob("19 23\nrest\n");
        action.uses_cache = false;
        return action;
    }

    runner::ActionResult run(const runner::Action& action) { return checked_value(executor).run(action, {}); }

    runner::ActionResult run_cold(runner::Action action) {
        action.snapshot.reset();
        return run(action);
    }

    /// Returns the output, which must be the same for both kinds of start.
    std::string output_both_ways(const runner::Action& action) {
        const runner::ActionResult resumed = run(action);
        const runner::ActionResult cold = run_cold(action);
        EXPECT_TRUE(resumed.was_resumed) << resumed.errors.view();
        EXPECT_EQ(resumed.output.view(), cold.output.view());
        EXPECT_EQ(resumed.errors.view(), cold.errors.view());
        EXPECT_EQ(resumed.result.code, cold.result.code);
        return std::string(resumed.output.view());
    }

    /// Each line that the program prints must be new in each run.
    void expect_new_numbers(const runner::Action& action, std::size_t lines) {
        std::set<std::string> seen;
        for (int turn = 0; turn < 3; ++turn) {
            const runner::ActionResult outcome = run(action);
            EXPECT_TRUE(outcome.was_resumed) << outcome.errors.view();
            for (const std::string_view line : split_lines(outcome.output.view())) seen.emplace(line);
        }
        EXPECT_EQ(seen.size(), 3 * lines) << ::testing::PrintToString(seen);
    }

    /// The program runs `before`, and pauses, as a harness does.
    runner::Action pausing_after(const std::string& before, const std::string& after) {
        const std::string source = "import os\n" + before + "\nos.path.exists('.grader/pause')\n" + after;
        runner::Action action = action_of("a.py", source);
        action.snapshot = {runner::explicit_pause_path, action.request.program};
        return action;
    }

    std::optional<runner::Host> host;
    runner::Cache cache{GRADER_TEST_CACHE};
    std::optional<runner::Executor> executor;
    std::optional<runner::Languages> languages;
};

class SnapshotInSandbox : public Snapshot, public ::testing::WithParamInterface<runner::Isolation> {
    /// The second kind of sandbox differs from the first in its limits too, and so traces the program.
    runner::HostOptions sandbox() const override {
        const bool is_landlock = GetParam() == runner::Isolation::landlock;
        return {GetParam(), is_landlock ? std::optional(runner::Limiting::watch) : std::nullopt};
    }
};

INSTANTIATE_TEST_SUITE_P(, SnapshotInSandbox,
                         ::testing::Values(runner::Isolation::namespaces, runner::Isolation::landlock),
                         [](const auto& level) { return to_string(level.param); });

TEST_P(SnapshotInSandbox, PythonSeesWhatItWouldHaveSeen) {
    const std::string output = output_both_ways(action_of("look.py", R"(import gc, sys
print(gc.get_count(), gc.get_stats(), len(gc.get_objects()))
print(sorted(sys.modules), sorted(globals()), __name__, __file__, sys.argv, sys.path, sys.flags)
import atexit, os, resource, signal, subprocess, threading, traceback
print(sum(map(int, input().split())), sys.stdin.read(), sys.stdin.seekable(), sys.stdout.line_buffering)
print(sorted(os.environ.items()), os.listdir(), hash("text"), gc.get_freeze_count())
print(open("/proc/self/cmdline").read(), os.readlink("/proc/self/exe"), os.open(os.devnull, 0))
print([signal.getsignal(number) for number in range(1, 32)], resource.getrlimit(resource.RLIMIT_STACK))
print(subprocess.check_output("env | sort", shell=True))
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print(traceback.format_exc(), traceback.format_stack())
sys.setrecursionlimit(10**6)
depth = lambda n: n and sum(map(depth, [n - 1])) + 1
try:
    print(depth(50_000))
except RecursionError:
    pass
class Last:
    def __del__(self, write=os.write):
        write(1, b"destroyed\n")
unflushed, last = open(1, "w", closefd=False), Last()
unflushed.write("unflushed\n")
atexit.register(print, "exit handler")
threading.Timer(0.05, print, ["late thread"]).start()
sys.exit(7)
)"));
    EXPECT_THAT(output, AllOf(HasSubstr("42 rest"), HasSubstr("late thread\nexit handler\n"),
                              HasSubstr("destroyed")));
}

TEST_P(SnapshotInSandbox, JavaSeesWhatItWouldHaveSeen) {
    // The class has the name of grader's own warm-up, which must not stand in for it.
    const std::string output = output_both_ways(action_of("WarmUp.java", R"(import java.util.*;
public class WarmUp {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("exit handler")));
        Scanner in = new Scanner(System.in);
        System.out.printf("%d %s%n", in.nextInt() + in.nextInt(), in.next());
        Locale.setDefault(Locale.GERMANY);
        System.out.printf("%.1f %s%n", 0.5, new Scanner("1,5").nextDouble());
        System.out.println(new TreeMap<>(System.getenv()) + " " + Arrays.toString(new Error().getStackTrace()));
        System.out.println(Thread.currentThread() + " " + Thread.activeCount() + " " + arguments.length);
        System.out.println(System.getProperty("java.class.path") + Arrays.toString(new java.io.File(".").list()));
        System.out.println(depth(100_000) + " " + new ProcessBuilder("true").start().waitFor());
        System.out.println(java.util.stream.LongStream.range(0, 100_000).parallel().mapToObj(Long::toString).distinct().count());
        try {
            for (int[] none = new int[1]; ; none = null) none[0]++;
        } catch (NullPointerException error) {
            System.gc();
            System.exit(7);
        }
    }
})"));
    EXPECT_THAT(output, AllOf(StartsWith("42 rest\n0,5 1.5\n"), HasSubstr("100000 0\n100000\nexit handler")));
}

TEST_F(Snapshot, EachRunHasItsOwnRandomNumbers) {
    expect_new_numbers(pausing_after("import random", "print(random.random())"), 1);
    expect_new_numbers(action_of("Dice.java", R"(import java.util.*;
public class Dice {
    public static void main(String[] arguments) {
        Runnable show = () -> System.out.printf("%s%n", new Scanner(System.in).next() + Math.random());
        show.run();
        for (Object number : List.of(new Random().nextLong(), new SplittableRandom().nextLong(), UUID.randomUUID(),
                                     java.util.concurrent.ThreadLocalRandom.current().nextLong()))
            System.out.println(number);
    }
})"),
                       5);
}

TEST_P(SnapshotInSandbox, MemoryThatAForkWipesIsWipedInEachRunAndInItsChildren) {
    const runner::ActionResult outcome = run(pausing_after(
        "import mmap\nstate = mmap.mmap(-1, 4096, mmap.MAP_PRIVATE)\nstate.madvise(18)  # "
        "MADV_WIPEONFORK\nstate[0] = 1",
        "print(state[0], flush=True)\nstate[0] = 2\nos.wait() if os.fork() else print(state[0])"));
    EXPECT_TRUE(outcome.was_resumed) << outcome.errors.view();
    EXPECT_EQ(outcome.output.view(), "0\n0\n");
}

TEST_P(SnapshotInSandbox, NothingPassesToTheNextRun) {
    const runner::Action action = action_of("a.py", R"(import os, sys
print(hasattr(sys, "note"), os.listdir(), sorted(os.listdir("/proc/self/fd")), "snapshot" in open("/proc/self/maps").read())
sys.note = open("note", "w")
)");
    const std::string first = output_both_ways(action);
    EXPECT_THAT(first, StartsWith("False ['a.py'] "));
    EXPECT_EQ(run(action).output.view(), first);
}

TEST_P(SnapshotInSandbox, ARunIsChargedTheTimeAndMemoryOfItsStart) {
    const runner::ActionResult outcome =
        run(pausing_after("import time\nkept = b'x' * (40 << 20)\nwhile time.process_time() < 0.3: pass",
                          "print(time.process_time() < 0.3)"));
    EXPECT_EQ(outcome.output.view(), "True\n");
    EXPECT_GE(outcome.result.cpu, 300ms);
    EXPECT_GE(outcome.result.memory, 40 * MiB);
}

TEST_F(Snapshot, AnOrdinaryStartDecidesAfterACrashOrNearALimit) {
    const runner::ToolLimits limits{.time = 500ms, .memory = 100 * MiB};
    for (const char* source : {"import os; os.abort()", "1 / 0", "kept = b'x' * (80 << 20)",
                               "import time\nwhile time.process_time() < 0.46: pass"}) {
        runner::Action action = action_of("a.py", source, limits);
        action.time_limit = limits.time;
        EXPECT_FALSE(run(action).was_resumed) << source;
    }
    EXPECT_TRUE(run(action_of("a.py", "pass", limits)).was_resumed);

    runner::Action slow_if_resumed = pausing_after("import time\nwhile time.process_time() < 0.1: pass",
                                                   "if time.process_time() < 0.1:\n    while True: pass");
    slow_if_resumed.time_limit = limits.time;
    EXPECT_TRUE(run(slow_if_resumed).result.exited_with(0));
}

TEST_P(SnapshotInSandbox, NoneIsTakenOfAStartThatLeavesMoreThanMemory) {
    EXPECT_TRUE(run(pausing_after("library = open('/bin/sh', 'rb')", "assert library.read(4) == b'\\x7fELF'"))
                    .was_resumed);
    for (const char* start :
         {"os.pipe()", "own = open('a.py')", "open(os.environ['TMPDIR'] + '/note', 'w').close()",
          "print(flush=True)", "import mmap; shared = mmap.mmap(-1, 1)", "os.fork() or os._exit(0)"}) {
        const runner::ActionResult outcome = run(pausing_after(start, "print(input())"));
        EXPECT_FALSE(outcome.was_resumed) << start;
        EXPECT_THAT(outcome.output.view(), HasSubstr("19 23")) << start;
    }
}

TEST_F(Snapshot, JavaThatCouldTellTheDifferenceGetsNone) {
    const auto has_plan = [&](const std::string& expression) {
        return action_of("A.java", "class A { public static void main(String[] a) { " + expression + "; } }")
            .snapshot.has_value();
    };
    EXPECT_TRUE(has_plan("java.util.List.of(1, 2)"));
    EXPECT_FALSE(has_plan("java.util.Set.of(1, 2)"));
    EXPECT_TRUE(has_plan("new java.util.LinkedHashMap<Thread.State, Integer>()"));
    EXPECT_FALSE(has_plan("new java.util.HashMap<Thread.State, Integer>()"));
    EXPECT_FALSE(has_plan("java.util.stream.Collectors.toSet()"));
    EXPECT_FALSE(has_plan("java.lang.management.ManagementFactory.getRuntimeMXBean().getUptime()"));
    EXPECT_FALSE(has_plan("System.setProperty(\"java.locale.providers\", \"COMPAT\")"));
}

TEST_F(Snapshot, JavacGivesTheSameClassesAndErrors) {
    runner::Executor cold(checked_value(host), cache, 1, runner::Startup::cold);
    runner::Languages plain(runner::load_recipes({}), cold);
    for (const char* body : {"System.out.println(\"é\" + a.length);", "int é = \"\";"}) {
        const runner::Submission submission{
            "A",
            {{"A.java", false,
              std::string("class A { public static void main(String[] a) {") + body + "} }"}}};
        const runner::Build quick =
            checked_value(languages).build(submission, {}, {}, runner::KeptBuilds::none);
        const runner::Build slow = plain.build(submission, {}, {}, runner::KeptBuilds::none);
        EXPECT_EQ(quick.message, slow.message);
        ASSERT_EQ(quick.program.has_value(), slow.message.empty());
        if (quick.program && slow.program) {
            EXPECT_EQ(quick.program->files.view(), slow.program->files.view());
        }
    }
}

TEST(SnapshotKind, ACommandOfTheUsersOwnHasNone) {
    const TestFolder files;
    files.write("python3.yaml", "run: ['{tool}', -m, trace, --count, './{entry}']\n");
    files.write("java.yaml", "name: Our Java\n");
    std::map<std::string, runner::SnapshotKind> kinds;
    for (const runner::Recipe& recipe : runner::load_recipes(files.path()))
        kinds[recipe.code] = recipe.snapshots;
    EXPECT_EQ(kinds["python3"], runner::SnapshotKind::none);
    EXPECT_EQ(kinds["pypy3"], runner::SnapshotKind::none);
    EXPECT_EQ(kinds["java"], runner::SnapshotKind::java);
}

}  // namespace grader::testing
