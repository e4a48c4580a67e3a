// These tests check that a suspended or small machine changes no verdict, and that an odd program causes no
// judge error.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "base/cgroup.hpp"
#include "grader_fixture.hpp"

namespace grader::testing {

class Machine : public GraderTest {
protected:
    /// Makes the shell run `command` before it starts grader.
    void start_grader_after(const std::string& command) {
        program = {"/bin/bash", "-c", command + R"( && exec "$@")", "bash", built_program("grader")};
    }

    static std::string filling(int mebibytes) {
        const std::string size = std::to_string(mebibytes) + " << 20";
        return c_sum("block = malloc(" + size + "); memset(block, 1, " + size + "); usleep(200000);", "",
                     "char* block;");
    }
};

TEST_F(Machine, ASuspendedGraderMakesNoDialogueTimeOut) {
    const std::string marker = files.path("waiting");
    files.write("p/problem.yaml",
                "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.2}\n");
    files.write("p/data/secret/1.in", marker + "\n");
    // The interactor shows its marker for a moment, and only then says something.
    files.write("p/output_validator/talk.sh",
                "(exec -a \"$(cat $1)\" sleep 0.5)\necho 1 2\nread sum\n[ $sum = 3 ] && exit 42\nexit 43\n");
    const Running running = start({"judge", "p", "submissions/sum.c", "--rerun"});
    ASSERT_TRUE(eventually([&] { return !processes_with(marker).empty(); }));
    ::kill(running.pid(), SIGSTOP);
    std::this_thread::sleep_for(std::chrono::seconds(2));
    ::kill(running.pid(), SIGCONT);
    EXPECT_THAT(running.wait(), ExitsWith(0));
}

TEST_F(Machine, ASignalEndsWorkThatNeverAsksWhetherToStop) {
    // grader's first line goes into a full pipe that nobody reads.
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe2(ends.data(), O_CLOEXEC), 0);
    Fd reader(ends[0]);
    const Fd writer(ends[1]);
    write_all(writer.get(), std::string(static_cast<std::size_t>(::fcntl(writer.get(), F_GETPIPE_SZ)), 'x'));
    const Running running = start({"judge", "sum", "submissions/sum.c"}, "", writer.get());
    const std::string waiting = "/proc/" + std::to_string(running.pid()) + "/syscall";
    ASSERT_TRUE(
        eventually([&] { return read_file(waiting).starts_with(std::to_string(SYS_write) + " 0x1 "); }));
    ::kill(running.pid(), SIGTERM);
    EXPECT_TRUE(eventually([&] { return running.has_ended(); }));
    reader = Fd();
    EXPECT_THAT(running.wait(), ExitsWith(128 + SIGTERM));
}

TEST_F(Machine, AShellsHardLimitIsNotBlamedOnTheProgram) {
    start_grader_after("ulimit -s 8192");
    const std::string deep = c_sum("volatile char large[20 << 20]; large[0] = 1;");
    EXPECT_THAT(verdict_of("a.c", deep), AllOf(StartsWith("JE"), HasSubstr("ulimit -s 8192")));
    EXPECT_THAT(verdict_of("a.c", c_sum("return 1;")), StartsWith("RTE"));
}

TEST_F(Machine, AContainersMemoryCounts) {
    const std::optional<fs::path> own = own_cgroup_folder("memory");
    if (!own || ::access(own->c_str(), W_OK) != 0)
        GTEST_SKIP() << "a test can make a container only in a v1 memory cgroup that it may write to";
    const TemporaryFolder container(
        *own, [](int parent, const std::string& name) { ::unlinkat(parent, name.c_str(), AT_REMOVEDIR); });
    ASSERT_TRUE(try_write(container.fd(), "memory.limit_in_bytes", std::to_string(448 * MiB)));
    start_grader_after("echo $$ >" + (container.path() / "cgroup.procs").string());
    use_empty_cache();
    for (const char* limits : {"auto", "watch"}) {
        EXPECT_EQ(verdict_of("a.c", filling(170), {"-j", "3", "--limits", limits}), "AC");
        EXPECT_THAT(verdict_of("a.c", filling(600), {"-j", "3", "--limits", limits}),
                    AllOf(StartsWith("MLE"), HasSubstr("192 MiB")));
    }
    EXPECT_THAT(verdict_of("a.c", filling(600), {"--memory-limit", "1024", "--tests", "1"}),
                AllOf(StartsWith("JE"), HasSubstr("grader has 448 MiB here")));
}

TEST_F(Machine, IsNotBlamedForWhatAProgramDoesToItself) {
    fs::remove(files.path("sum/2.in"));
    fs::remove(files.path("sum/2.ans"));
    files.write("class/stops.c", c_sum("raise(SIGSTOP);"));
    files.write("class/library.pas", "unit Library1;\ninterface\nimplementation\nend.\n");
    files.write("class/package.go", "package sum\n");
    const Finished finished =
        grader({"grade", "sum", "class", "--layout", "plain", "--output", "out", "--time-limit", "0.05"});
    EXPECT_THAT(finished, ExitsWith(0));
    EXPECT_THAT(files.read("out/grades.csv"),
                AllOf(HasSubstr("stops,0,0,"), HasSubstr("library,0,0,"), HasSubstr("package,0,0,")));
}

TEST_F(Machine, IsNotBlamedForNamesThatNoFolderCanHold) {
    const std::string long_name(300, 'A');
    EXPECT_THAT(
        verdict_of("Main.java", "public class " + long_name + " { public static void main(String[] a) {} }"),
        StartsWith("CE"));
    std::vector<ZipEntry> many = {{"main.py", "print(3)"}};
    for (int index = 0; index < 700; ++index)
        many.push_back({std::string(200, 'a') + std::to_string(index) + ".py", ""});
    const std::vector<std::vector<ZipEntry>> archives = {
        many, {many[0], {long_name, "data"}}, {many[0], {"data", "file"}, {"data/inner", "file"}}};
    for (const std::vector<ZipEntry>& entries : archives) {
        files.zip("odd.zip", entries);
        const Finished finished = grader({"judge", "sum", "odd.zip"});
        EXPECT_THAT(finished, ::testing::AnyOf(ExitsWith(1), ExitsWith(2))) << entries.size();
    }
}

}  // namespace grader::testing
